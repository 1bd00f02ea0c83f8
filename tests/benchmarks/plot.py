"""Cases solved against time, one curve for each contestant."""

import matplotlib
from matplotlib.figure import Figure

_STYLES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))


def save_plot(rows, limit, path):
    """`rows` holds, for each case, each contestant's result by name."""
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    titles = {"solving": "Solving", "whole": "Whole process"}
    for axes, (measured, title) in zip(panels, titles.items(), strict=True):
        curves = {
            name: sorted(getattr(r[name], measured) for r in rows if r[name].status == "solved")
            for name in rows[0]
            if rows[0][name].status != "missing"
        }
        end = max(limit, *(time for times in curves.values() for time in times))
        for (name, times), style in zip(curves.items(), _STYLES, strict=False):
            counts = [0, *range(1, len(times) + 1), len(times)]
            steps = [min(times, default=end), *times, end]
            axes.step(steps, counts, where="post", linestyle=style, label=f"{name} ({len(times)})")
        axes.set(title=title, xscale="log", xlabel="CPU seconds for one case")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
    panels[0].set(ylabel=f"cases solved, of {len(rows)}", ylim=(0, len(rows) * 1.04))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "rdsolve"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
