"""Chances as lines over a few targets, each point with its figure."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from bot.pictures.canvas import FAINT, INK, PALETTE, picture
from bot.rules.kernel.notices import File
from bot.rules.kernel.text import percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["chances"]
_COLOURS = (PALETTE[1], PALETTE[0], *PALETTE[3:], PALETTE[2])
_MARKERS = "ov^sDP"  # so that colour is never the only difference
_LABEL_HEIGHT = 7  # in percentage points


def label_heights(chances: Sequence[float]) -> list[float]:
    """Just above each point, and pushed up where two figures would overlap."""
    heights = [0.0] * len(chances)
    floor = 0.0
    for index in sorted(range(len(chances)), key=lambda index: chances[index]):
        heights[index] = max(chances[index] + 2, floor)
        floor = heights[index] + _LABEL_HEIGHT
    return heights


def chances(
    name: str,
    axis: str,
    targets: Sequence[int],
    lines: Mapping[str, Sequence[Fraction]],
    marked: int | None = None,
) -> File:
    """Up to six lines. The marked target stands on a lighter band."""

    def draw(axes: Axes) -> None:
        if marked is not None:
            axes.axvspan(marked - 0.42, marked + 0.42, color=INK, alpha=0.09, linewidth=0)
        for (label, line), colour, marker in zip(lines.items(), _COLOURS, _MARKERS, strict=False):
            points = [100 * float(chance) for chance in line]
            axes.plot(targets, points, color=colour, marker=marker, linewidth=2, label=label)
        top = 0.0
        for target, column in zip(targets, zip(*lines.values(), strict=True), strict=True):
            heights = label_heights([100 * float(chance) for chance in column])
            top = max(top, *heights)
            for chance, height, colour in zip(column, heights, _COLOURS, strict=False):
                axes.text(target + 0.05, height, percent(chance), color=colour, size=14)
        axes.set(xlabel=axis, xticks=targets, xlim=(targets[0] - 0.45, targets[-1] + 0.8))
        axes.set_ylim(-3, max(100, top + _LABEL_HEIGHT))
        axes.set_yticks(range(0, 101, 25), [f"{tick}%" for tick in range(0, 101, 25)])
        axes.grid(axis="y", color=FAINT, alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)

    said = (f"{label}: {', '.join(map(percent, line))}" for label, line in lines.items())
    description = f"Chances by {axis}, for {', '.join(map(str, targets))}. {'; '.join(said)}."
    return replace(picture(name, draw), description=description)
