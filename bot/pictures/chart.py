"""Chances as lines over a few targets, each point with its figure."""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.pictures.canvas import FAINT, PALETTE, RULING, WIDTH, Canvas, Point, Rect, Text
from bot.rules.kernel.notices import File
from bot.rules.kernel.text import percent

__all__ = ["chances"]
_COLOURS = (PALETTE[1], PALETTE[0], *PALETTE[3:], PALETTE[2])
# Corners and turn of each line's marker, so that colour is never the only difference.
_MARKERS = ((24, 0), (3, 0.25), (3, 0.75), (4, 0.125), (4, 0), (5, 0.75))
_LABEL_HEIGHT = 7  # in percentage points
_HEIGHT, _LEFT, _FOOT, _LEGEND_ROW, _IN_A_ROW = 620, 84, 80, 36, 3
_BAND = "#3d3f43"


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
    columns = list(zip(*lines.values(), strict=True))
    heights = [label_heights([100 * float(chance) for chance in each]) for each in columns]
    highest = max(100, max(map(max, heights)) + _LABEL_HEIGHT)
    plot = Rect(
        _LEFT, 28 + _LEGEND_ROW * math.ceil(len(lines) / _IN_A_ROW), WIDTH - 6, _HEIGHT - _FOOT
    )
    first, last = targets[0] - 0.45, targets[-1] + 0.8

    def at(target: float, points: float) -> Point:
        return complex(
            plot.left + (target - first) / (last - first) * (plot.right - plot.left),
            plot.bottom - (points + 3) / (highest + 3) * (plot.bottom - plot.top),
        )

    canvas = Canvas(_HEIGHT)
    if marked is not None and first < marked < last:
        left, right = (at(marked + way, 0).real for way in (-0.42, 0.42))
        canvas.plate(replace(plot, left=left, right=right), _BAND)
    for tick in range(0, 101, 25):
        canvas.line([at(first, tick), at(last, tick)], RULING)
        canvas.write(Text(f"{tick}%"), at(first, tick) - 10, -1)
    canvas.line([at(first, highest), at(first, -3), at(last, -3)], FAINT, 1.5)
    for target in targets:
        canvas.write(Text(str(target)), at(target, -3) + 8j, 1j)
    canvas.write(Text(axis), complex(plot.centre.real, _HEIGHT - 22))
    for number, line in enumerate(lines.values()):
        points = [at(target, 100 * float(e)) for target, e in zip(targets, line, strict=True)]
        _stroke(canvas, number, points, points)
    for target, column, levels in zip(targets, columns, heights, strict=True):
        for chance, level, colour in zip(column, levels, _COLOURS, strict=False):
            canvas.write(
                Text(percent(chance), 25, colour, halo=3), at(target + 0.05, level) + 5j, 1 - 1j
            )
    _legend(canvas, list(lines))
    said = (f"{label}: {', '.join(map(percent, line))}" for label, line in lines.items())
    description = f"Chances by {axis}, for {', '.join(map(str, targets))}. {'; '.join(said)}."
    return replace(canvas.file(name), description=description)


def _stroke(canvas: Canvas, number: int, points: Sequence[Point], marked: Sequence[Point]) -> None:
    colour, (corners, turn) = _COLOURS[number], _MARKERS[number]
    canvas.line(points, colour, 3.5)
    radius = 6 + 12 / corners
    around = [cmath.rect(radius, math.tau * (turn + n / corners)) for n in range(corners)]
    for point in marked:
        canvas.shape([point + each for each in around], colour)


def _legend(canvas: Canvas, labels: Sequence[str]) -> None:
    widths = [canvas.measure(Text(label)).real + 84 for label in labels]
    for start in range(0, len(labels), _IN_A_ROW):
        row = range(start, min(start + _IN_A_ROW, len(labels)))
        spare = WIDTH - sum(widths[number] for number in row)
        at = complex(max(spare / 2, 0) + 14, 26 + _LEGEND_ROW * (start // _IN_A_ROW))
        for number in row:
            _stroke(canvas, number, [at, at + 44], [at + 22])
            canvas.write(Text(labels[number]), at + 56, 1)
            at += widths[number]
