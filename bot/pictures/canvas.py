"""A blank picture in the colours of Discord's dark theme, and the finished file."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING

from bot.rules.kernel.notices import File

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PAPER = "#2b2d31"
INK = "#f2f3f5"
FAINT = "#80848e"
PALETTE = ("#f0616d", "#5aa9f7", "#f5c04a", "#57d38c", "#c58af9", "#ff9f5a")
_one_at_a_time = Lock()  # matplotlib's settings and fonts are shared between threads


def picture(name: str, draw: Callable[[Axes], None], inches: tuple[float, float] = (7, 5)) -> File:
    import matplotlib  # it takes a second and much memory, so only when first needed
    from matplotlib.figure import Figure

    with _one_at_a_time, matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcParams["text.parse_math"] = False  # people's dollar signs are not formulas
        matplotlib.rcParams["text.color"] = matplotlib.rcParams["axes.labelcolor"] = INK
        matplotlib.rcParams["xtick.color"] = matplotlib.rcParams["ytick.color"] = INK
        matplotlib.rcParams["axes.edgecolor"] = FAINT
        matplotlib.rcParams["font.size"] = 13
        figure = Figure(figsize=inches, dpi=120, facecolor=PAPER, layout="constrained")
        draw(figure.add_subplot(facecolor=PAPER))
        png = BytesIO()
        figure.savefig(png, format="png")
    return File.of(name, png.getvalue())
