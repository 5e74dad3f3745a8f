"""Who stands how to whom: a web of arrows between names, or a grid where that would tangle."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle, product
from typing import TYPE_CHECKING, TypeAlias

from bot.pictures.canvas import FAINT, INK, PALETTE, PAPER, picture
from bot.pictures.layout import Point, arrange
from bot.pictures.lettering import Box, Key
from bot.rules.kernel.authors import entries_in, unsigned
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.ruleset import Tie
from bot.rules.kernel.text import count, one_line, plain, shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Text
    from matplotlib.transforms import Bbox

NAME = "ties.png"
WEB_NAMES = 12
WEB_ARROWS = 16
GRID_NAMES = 24  # rows, and columns
Colours: TypeAlias = Mapping[str, str]
_NAME, _LABEL, _HEADING = Box(11, 3), Box(15, 2), Box(14, 1)
_GAP = 18  # pixels between the end of an arrow and any other
_STEPS = 60  # points on a curve
_LANE = 100  # pixels between the middles of arrows that join the same two names


def draw(names: Sequence[str], ties: Sequence[Tie]) -> File:
    """Ties with the same ends and kind share an arrow. Names found only in ties are drawn too."""
    texts = [
        *names,
        *(text for tie in ties for text in (tie.source, tie.target, tie.kind, tie.label)),
    ]
    arrows = _merged(ties)
    drawn = _drawn(list(map(unsigned, names)), arrows)
    said = (f"{t.source} to {t.target}: {t.kind} {t.label}".strip() for t in arrows)
    description = f"Who is tied to whom. {'; '.join(said) or 'No ties yet'}."
    return replace(
        drawn, description=description, entries=tuple(sorted(entries_in("".join(texts))))
    )


def key_to(ties: Sequence[Tie]) -> list[str]:
    """What each number in their picture stands for. It must be shown beside it."""
    arrows = _merged(ties)
    return _key(_ends(arrows), arrows).entries()


def illustrate(notice: Notice, ties: Sequence[Tie]) -> Notice:
    """The notice with their picture, and its key."""
    drawn, key = draw([], ties), "\n".join(map(plain, key_to(ties)))
    fields = [*notice.fields, *([("Key to the picture", key)] if key else [])]
    return replace(notice, fields=fields, files=[drawn], picture=drawn.name)


def _drawn(names: Sequence[str], arrows: Sequence[Tie]) -> File:
    tied = _ends(arrows)
    everyone = list(dict.fromkeys([*names, *tied]))
    colours = dict(zip(sorted({tie.kind for tie in arrows}), cycle(PALETTE)))
    shown = everyone if len(everyone) <= WEB_NAMES else tied
    key = _key(shown, arrows)

    def paint(axes: Axes) -> None:
        if _is_web(shown, arrows):
            _web(axes, shown, arrows, colours, key)
            left_out = len(everyone) - len(shown)
            note = f"Not shown: {count(left_out, 'name')} without ties" if left_out else ""
        else:
            note = _grid(axes, arrows, colours, key)
        _legend(axes, colours, note)

    height = min(max(len(shown) + 2, 4 + len(arrows) // 3, 5), 9)
    return picture(NAME, paint, (7, 2.6 if len(shown) <= 2 and len(arrows) <= 2 else height))


def _ends(arrows: Sequence[Tie]) -> list[str]:
    return list(dict.fromkeys(name for tie in arrows for name in (tie.source, tie.target)))


def _is_web(names: Sequence[str], arrows: Sequence[Tie]) -> bool:
    return len(names) <= WEB_NAMES and len(arrows) <= WEB_ARROWS


def _key(names: Sequence[str], arrows: Sequence[Tie]) -> Key:
    if _is_web(names, arrows):
        return Key([*((name, _NAME) for name in names), *((tie.label, _LABEL) for tie in arrows)])
    return Key((name, _HEADING) for side in _headings(arrows) for name in side)


def _merged(ties: Sequence[Tie]) -> list[Tie]:
    labels: defaultdict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for tie in ties:
        labels[unsigned(tie.source), unsigned(tie.target), unsigned(tie.kind)][
            unsigned(tie.label)
        ] += 1
    return [
        Tie(*ends, ", ".join(f"{text} ×{n}" if n > 1 else text for text, n in said.items()).strip())
        for ends, said in labels.items()
    ]


def _web(
    axes: Axes, names: Sequence[str], arrows: Sequence[Tie], colours: Colours, key: Key
) -> None:
    figure = axes.get_figure(root=True)
    assert figure
    figure.set_layout_engine("none")
    width, height = figure.bbox.size
    axes.set(position=(0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    middle = complex(width / 2, height / 2)
    if not names:
        _write(axes, middle, "No ties yet", 18, FAINT)
    boxes = {}
    for name, at in arrange(names, [(t.source, t.target) for t in arrows], width, height).items():
        text = _write(axes, at, key.drawn(name, _NAME), min(18, 23 - len(names) * 3 // 4), INK)
        text.set(fontweight="bold", zorder=4)
        text.set_bbox({"boxstyle": "round,pad=0.35", "facecolor": "#404249", "edgecolor": FAINT})
        boxes[name] = text.get_window_extent().padded(16)
    pairs: defaultdict[tuple[str, ...], list[Tie]] = defaultdict(list)
    for tie in arrows:
        pairs[tuple(sorted((tie.source, tie.target)))].append(tie)
    curves = {tie: line for pair in pairs.values() for tie, line in _curves(pair, boxes, middle)}
    _part_ends(list(curves.values()))
    taken = list(boxes.values())
    for tie, line in sorted(curves.items(), key=lambda each: abs(each[1][0] - each[1][-1])):
        colour = colours[tie.kind]
        axes.plot([p.real for p in line[:-1]], [p.imag for p in line[:-1]], color=colour, lw=2.2)
        head = {"arrowstyle": "-|>", "color": colour, "mutation_scale": 26, "shrinkB": 0}
        axes.annotate("", _xy(line[-1]), _xy(line[-2]), arrowprops=head)
        if tie.label:
            text = _write(axes, line[0], key.drawn(tie.label, _LABEL), 17 - len(arrows) // 4, INK)
            text.set_bbox({"boxstyle": "round,pad=0.15", "facecolor": PAPER, "edgecolor": colour})
            others = [other for other in curves.values() if other is not line]
            taken.append(_settle(text, line, taken, others, width))


def _curves(
    pair: Sequence[Tie], boxes: Mapping[str, Bbox], middle: Point
) -> list[tuple[Tie, list[Point]]]:
    """A lane for each arrow between two names, bent together around the names in their way."""
    first, second = boxes[pair[0].source], boxes[pair[0].target]
    start, end = (complex(*box.get_points().mean(axis=0)) for box in (first, second))
    times = [n / _STEPS for n in range(_STEPS + 1)]

    def lane(place: int, bend: float) -> list[Point]:
        if first is second:
            inward = (middle - start) / abs(middle - start) * (65 + 25 * place)
            line = [start + inward * (1 - 1j ** (4 * t)) for t in times]
        else:
            across = (end - start) / abs(end - start) * 1j
            aside = (place - (len(pair) - 1) / 2) * _LANE * min(1, 2.4 / len(pair))
            # The ends keep apart too, or two heads would meet in one point.
            line = [
                start * (1 - t)
                + end * t
                + across * (aside / 4 + 4 * t * (1 - t) * (0.75 * aside + bend))
                for t in times
            ]
        clear = [p for p in line if not (_inside(p, first) or _inside(p, second))]
        line = clear if len(clear) > 2 else line
        return line if pair[place].source == pair[0].source else line[::-1]

    def collisions(lines: list[list[Point]]) -> int:
        return sum(_inside(p, box) for line in lines for p in line[::3] for box in boxes.values())

    inwards = math.copysign(1, ((middle - start) * (end - start).conjugate()).imag)
    tries = ([lane(n, inwards * bend) for n in range(len(pair))] for bend in (0, 45, 90, 135))
    return list(zip(pair, min(tries, key=collisions), strict=True))


def _part_ends(lines: Sequence[list[Point]]) -> None:
    """Shorten arrows that would meet at a name and read as one: their tails first."""
    for end, line in product((0, -1), lines):
        others = [point for other in lines if other is not line for point in other]
        for _ in range(len(line) // 4):
            if all(abs(line[end] - point) >= _GAP for point in others):
                break
            line.pop(end)


def _settle(
    text: Text,
    line: Sequence[Point],
    taken: Sequence[Bbox],
    others: Sequence[Sequence[Point]],
    width: float,
) -> Bbox:
    """Slide a label along its arrow to where it hides the least."""
    box = text.get_window_extent().padded(6)

    def centre(place: int) -> Point:
        """Never over the edge, where its end would be cut off."""
        across = min(max(line[place].real, box.width / 2), width - box.width / 2)
        return complex(across, line[place].imag)

    def box_at(place: int) -> Bbox:
        return box.translated(*_xy(centre(place) - line[0]))

    def harm(place: int) -> float:
        here = box_at(place)
        left, bottom, right, top = map(float, here.extents)
        hidden = [
            [left < p.real < right and bottom < p.imag < top for p in each]
            for each in (line, *others)
        ]
        shared = (here.intersection(here, other) for other in taken)
        return (
            sum(part.width * part.height for part in shared if part is not None)
            + 3000 * sum(any(points[-3:]) for points in hidden)  # arrowheads
            + 150 * sum(map(any, hidden))
            + abs(place - len(line) / 2)
        )

    best = min(range(0, len(line), 2), key=harm)
    text.set_position(_xy(centre(best)))
    return box_at(best)


def _grid(axes: Axes, arrows: Sequence[Tie], colours: Colours, key: Key) -> str:
    """A dot for each arrow, from its row to its column. Returns a note on how to read it."""
    rows, columns = _headings(arrows)
    cells: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for tie in arrows:
        if tie.source in rows and tie.target in columns:
            cells[columns.index(tie.target), rows.index(tie.source)].append(colours[tie.kind])
    dots = [
        (x + 0.7 * ((n + 0.5) / len(cell) - 0.5), y, colour, len(cell))
        for (x, y), cell in cells.items()
        for n, colour in enumerate(cell)
    ]
    area = (230 / max(len(rows), len(columns), 12)) ** 2
    if dots:
        xs, ys, shades, crowds = zip(*dots, strict=True)
        axes.scatter(xs, ys, [area / crowd for crowd in crowds], shades, zorder=3)
    axes.set_xticks(
        range(len(columns)), [key.drawn(name, _HEADING) for name in columns], rotation=90
    )
    axes.set_yticks(range(len(rows)), [key.drawn(name, _HEADING) for name in rows])
    axes.set(xlim=(-0.6, len(columns) - 0.4), ylim=(len(rows) - 0.4, -0.6))
    axes.xaxis.tick_top()
    axes.grid(color=FAINT, alpha=0.35)
    missing = len(arrows) - len(dots)
    return "From the row to the column" + (f"; {missing:,} more not shown" if missing else "")


def _headings(arrows: Sequence[Tie]) -> list[list[str]]:
    """Of a grid's rows, and of its columns."""
    return [
        sorted(name for name, _ in Counter(ends).most_common(GRID_NAMES))
        for ends in ([tie.source for tie in arrows], [tie.target for tie in arrows])
    ]


def _legend(axes: Axes, colours: Colours, note: str) -> None:
    kinds = list(colours.items())[: 2 * len(PALETTE)] if len(colours) > 1 else []
    keys = [axes.plot([], [], color=colour, lw=6)[0] for _, colour in kinds]
    figure = axes.get_figure(root=True)
    if figure and (kinds or note):
        figure.legend(
            keys,
            [_clipped(kind) for kind, _ in kinds],
            loc="outside lower center",
            ncols=4,
            title=note or None,
            frameon=False,
            handlelength=1,
            columnspacing=1,
        )


def _write(axes: Axes, at: Point, text: str, size: int, colour: str) -> Text:
    return axes.text(*_xy(at), text, size=size, color=colour, ha="center", va="center")


def _clipped(text: str) -> str:
    return shorten(one_line(text), 14)


def _inside(point: Point, box: Bbox) -> bool:
    left, bottom, right, top = box.extents
    return bool(left < point.real < right and bottom < point.imag < top)


def _xy(point: Point) -> tuple[float, float]:
    return point.real, point.imag
