"""A game's review, in words and as data."""

from textwrap import fill

from rdsolve.play.mistakes import Mistake
from rdsolve.play.review import Review
from rdsolve.report.answers import Record
from rdsolve.rules.messages import counted

_KINDS = {
    "missed-win": "a missed forced win",
    "missed-defence": "a missed forced defence",
    "lost-chances": "a large loss of chances",
}


def _record(moment: Mistake) -> Record:
    record = {key: value for key, value in vars(moment).items() if key != "position"}
    if moment.chances:
        figures = ({k: round(v, 4) for k, v in each._asdict().items()} for each in moment.chances)
        record["chances"] = dict(zip(("played", "better"), figures, strict=True))
    return record


def review_record(review: Review) -> Record:
    return {**vars(review), "moments": list(map(_record, review.moments))}


def _text(moment: Mistake) -> str:
    heading = f"Turn {moment.turn}, slot {moment.slot}: {_KINDS[moment.kind]}"
    body = fill(
        moment.text, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
    return f"{heading} ({'proven' if moment.proven else 'estimated'})\n{body}"


def _notes(review: Review) -> list[str]:
    notes = [f"Not settled: {each}." for each in review.unsettled]
    if review.reason:
        notes.append(f"Undecided ({review.reason}). There may be other moments.")
    elif not review.moments:
        notes.append("No missed forced win or defence was found, and no large loss of chances.")
    if not all(moment.proven for moment in review.moments):
        notes.append(
            f"Estimates come from games against model opponents (seed {review.seed}), "
            "and are not proofs."
        )
    if review.moments:
        first = review.moments[0]
        notes.append(
            "To study a moment: rdsolve advise FILE "
            f"--turn {first.turn} --slot {first.slot} --as {first.colour}"
        )
    return notes


def review_text(review: Review) -> list[str]:
    if not review.turns:
        return ["There is nothing to review: no card has been played."]
    result = f"{review.winner} won in turn {review.turns}."
    if not review.winner:
        result = f"Nobody has won, after {counted(review.turns, 'turn')}."
    return [result, *map(_text, review.moments), "\n".join(_notes(review))]
