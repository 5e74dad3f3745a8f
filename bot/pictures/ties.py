"""Who stands how to whom: a web of arrows between names, or a grid where that would tangle."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle, product
from typing import TypeAlias

from bot.pictures.canvas import (
    FAINT,
    PALETTE,
    PAPER,
    RULING,
    SMALL,
    WIDTH,
    Canvas,
    Point,
    Rect,
    Text,
)
from bot.pictures.layout import arrange
from bot.pictures.lettering import Box, Key
from bot.rules.kernel.authors import entries_in, unsigned
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.ruleset import Tie
from bot.rules.kernel.text import count, one_line, plain, shorten

NAME = "ties.png"
WEB_NAMES = 12
WEB_ARROWS = 16
GRID_NAMES = 24  # rows, and columns
Colours: TypeAlias = Mapping[str, str]
_NAME, _LABEL, _HEADING = Box(11, 3), Box(15, 2), Box(14, 1)
_GAP = 18  # pixels between the end of an arrow and any other
_STEPS = 60  # points on a curve
_LANE = 100  # pixels between the middles of arrows that join the same two names
_HEAD = 20  # pixels of an arrowhead's length
_LEGEND_ROW, _IN_A_ROW = 34, 4
_PLATE = "#404249"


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
    height = 120 * min(max(len(shown) + 2, 4 + len(arrows) // 3, 5), 9)
    height = 312 if len(shown) <= 2 and len(arrows) <= 2 else height
    if is_web := _is_web(shown, arrows):
        left_out = len(everyone) - len(shown)
        note = f"Not shown: {count(left_out, 'name')} without ties" if left_out else ""
    else:
        rows, columns = _headings(arrows)
        missing = sum(not (tie.source in rows and tie.target in columns) for tie in arrows)
        note = "From the row to the column" + (f"; {missing:,} more not shown" if missing else "")
    kinds = list(colours.items())[: 2 * len(PALETTE)] if len(colours) > 1 else []
    foot = height - 20
    canvas = Canvas(foot + 10 + _LEGEND_ROW * (bool(note) + math.ceil(len(kinds) / _IN_A_ROW)))
    if is_web:
        _web(canvas, height, shown, arrows, colours, key)
    else:
        _grid(canvas, foot, arrows, colours, key)
    _legend(canvas, foot, kinds, note)
    return canvas.file(NAME)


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
    canvas: Canvas,
    height: int,
    names: Sequence[str],
    arrows: Sequence[Tie],
    colours: Colours,
    key: Key,
) -> None:
    middle = complex(WIDTH / 2, height / 2)
    if not names:
        canvas.write(Text("No ties yet", 32, FAINT), middle)
    places = arrange(names, [(tie.source, tie.target) for tie in arrows], WIDTH, height)
    size = min(38, 46 - len(names) * 7 // 4)
    texts = {name: Text(key.drawn(name, _NAME), size, is_bold=True) for name in names}
    boxes = {e: _whole(places[e], canvas.measure(texts[e]) + 32 + 32j) for e in names}
    pairs: defaultdict[tuple[str, ...], list[Tie]] = defaultdict(list)
    for tie in arrows:
        pairs[tuple(sorted((tie.source, tie.target)))].append(tie)
    curves = {tie: line for pair in pairs.values() for tie, line in _curves(pair, boxes, middle)}
    _part_ends(list(curves.values()))
    for tie, line in curves.items():
        _arrow(canvas, line, colours[tie.kind])
    taken = list(boxes.values())
    for tie, line in sorted(curves.items(), key=lambda each: abs(each[1][0] - each[1][-1])):
        if tie.label:
            label = Text(key.drawn(tie.label, _LABEL), 29 - len(arrows) * 5 // 12)
            others = [other for other in curves.values() if other is not line]
            taken.append(_settle(canvas.measure(label) + 16 + 10j, line, taken, others))
            canvas.plate(taken[-1].padded(-1), PAPER, colours[tie.kind], 6)
            canvas.write(label, taken[-1].centre)
    for name, box in boxes.items():
        canvas.plate(box.padded(-6), _PLATE, FAINT, 10)
        canvas.write(texts[name], box.centre)


def _arrow(canvas: Canvas, line: Sequence[Point], colour: str) -> None:
    tip, shaft = line[-1], list(line[:-1])
    while shaft[1:] and abs(tip - shaft[-1]) < _HEAD / 2:
        shaft.pop()
    back = (shaft[-1] - tip) / abs(shaft[-1] - tip) * _HEAD
    canvas.line([*shaft, tip + back / 2], colour, 3.5)
    canvas.shape([tip, tip + back * (1 + 0.5j), tip + back * (1 - 0.5j)], colour)


def _curves(
    pair: Sequence[Tie], boxes: Mapping[str, Rect], middle: Point
) -> list[tuple[Tie, list[Point]]]:
    """A lane for each arrow between two names, bent together around the names in their way."""
    first, second = boxes[pair[0].source], boxes[pair[0].target]
    start, end = first.centre, second.centre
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
        clear = [p for p in line if not (p in first or p in second)]
        line = clear if len(clear) > 2 else line
        return line if pair[place].source == pair[0].source else line[::-1]

    def collisions(lines: list[list[Point]]) -> int:
        return sum(p in box for line in lines for p in line[::3] for box in boxes.values())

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
    size: Point, line: Sequence[Point], taken: Sequence[Rect], others: Sequence[Sequence[Point]]
) -> Rect:
    """Slide a label along its arrow to where it hides the least."""

    def harm(place: int) -> float:
        here = _whole(line[place], size)
        hidden = [[point in here for point in each] for each in (line, *others)]
        return (
            sum(map(here.overlap, taken))
            + 3000 * sum(any(points[-3:]) for points in hidden)  # arrowheads
            + 150 * sum(map(any, hidden))
            + abs(place - len(line) / 2)
        )

    return _whole(line[min(range(0, len(line), 2), key=harm)], size)


def _whole(centre: Point, size: Point) -> Rect:
    """Never over the edge, where its end would be cut off."""
    across = min(max(centre.real, size.real / 2), WIDTH - size.real / 2)
    return Rect.around(complex(across, centre.imag), size)


def _grid(canvas: Canvas, foot: int, arrows: Sequence[Tie], colours: Colours, key: Key) -> None:
    """A dot for each arrow, from its row to its column."""
    rows, columns = _headings(arrows)
    beside, above = ([Text(key.drawn(e, _HEADING), 23) for e in side] for side in (rows, columns))
    left, top = (20 + max(canvas.measure(e).real for e in side) for side in (beside, above))
    wide, high = (WIDTH - 8 - left) / len(columns), (foot - top) / len(rows)
    for number, text in enumerate(beside):
        y = top + (number + 0.5) * high
        canvas.line([complex(left, y), complex(WIDTH - 8, y)], RULING, 1.5)
        canvas.write(text, complex(left - 10, y), -1)
    for number, text in enumerate(above):
        x = left + (number + 0.5) * wide
        canvas.line([complex(x, top), complex(x, foot)], RULING, 1.5)
        canvas.write_upwards(text, complex(x, top - 10))
    cells: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for tie in arrows:
        if tie.source in rows and tie.target in columns:
            cells[columns.index(tie.target), rows.index(tie.source)].append(colours[tie.kind])
    radius = 192 / max(len(rows), len(columns), 12)
    for (column, row), cell in cells.items():
        for number, colour in enumerate(cell):
            across = column + 0.5 + 0.7 * ((number + 0.5) / len(cell) - 0.5)
            centre = complex(left + across * wide, top + (row + 0.5) * high)
            canvas.dot(centre, radius / math.sqrt(len(cell)), colour)


def _headings(arrows: Sequence[Tie]) -> list[list[str]]:
    """Of a grid's rows, and of its columns."""
    return [
        sorted(name for name, _ in Counter(ends).most_common(GRID_NAMES))
        for ends in ([tie.source for tie in arrows], [tie.target for tie in arrows])
    ]


def _legend(canvas: Canvas, top: int, kinds: Sequence[tuple[str, str]], note: str) -> None:
    y = top + _LEGEND_ROW / 2 + 4
    if note:
        canvas.write(Text(note), complex(WIDTH / 2, y))
        y += _LEGEND_ROW
    size = SMALL if len(kinds) >= _IN_A_ROW else 29
    for start in range(0, len(kinds), _IN_A_ROW):
        row = [
            (Text(shorten(one_line(kind), 14), size), e)
            for kind, e in kinds[start : start + _IN_A_ROW]
        ]
        widths = [canvas.measure(text).real + 50 for text, _ in row]
        at = complex(max(WIDTH - sum(widths), 0) / 2 + 8, y)
        for (text, colour), width in zip(row, widths, strict=True):
            canvas.line([at, at + 24], colour, 10)
            canvas.write(text, at + 32, 1)
            at += width
        y += _LEGEND_ROW
