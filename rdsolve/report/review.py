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
    if moment.odds:
        record["odds"] = dict(zip(("played", "better"), map(str, moment.odds), strict=True))
    return record


def review_record(review: Review) -> Record:
    return {**vars(review), "moments": list(map(_record, review.moments))}


def _heading(moment: Mistake) -> str:
    basis = "proven" if moment.proven else "estimated"
    return f"Turn {moment.turn}, slot {moment.slot}: {_KINDS[moment.kind]} ({basis})"


def _text(moment: Mistake) -> str:
    body = fill(
        moment.text, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
    return f"{_heading(moment)}\n{body}"


def _notes(review: Review) -> list[str]:
    notes = [f"Not settled: {each}." for each in review.unsettled]
    if review.reason:
        notes.append(f"Undecided ({review.reason}). There may be other moments.")
    elif not review.moments:
        notes.append("No missed forced win or defence was found, and no large loss of chances.")
    if any(moment.odds for moment in review.moments):
        notes.append("Odds are exact for one turn with cards face up, and a guide to the game.")
    if any(moment.chances for moment in review.moments):
        notes.append(
            f"Estimates come from games against model opponents (seed {review.seed}), "
            "and are not proofs."
        )
    return notes


def review_summary(review: Review) -> Record:
    """For a page, which shows each moment's position itself."""
    moments = [{"say": _heading(each), "more": each.text} for each in review.moments]
    return {"moments": moments, "notes": _notes(review)}


def review_text(review: Review) -> list[str]:
    if not review.turns:
        return ["There is nothing to review: no card has been played."]
    result = f"{review.winner} won in turn {review.turns}."
    if not review.winner:
        result = f"Nobody has won, after {counted(review.turns, 'turn')}."
    study = [
        f"To study a moment: rdsolve advise FILE --turn {m.turn} --slot {m.slot} --as {m.colour}"
        for m in review.moments[:1]
    ]
    return [result, *map(_text, review.moments), "\n".join(_notes(review) + study)]
