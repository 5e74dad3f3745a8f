"""Opening a picture that someone sent."""

from __future__ import annotations

from io import BytesIO
from typing import TYPE_CHECKING

from bot.cleaning.images import MOST_PIXELS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


def opened(upload: File, longest: int | None = None) -> Image:
    """The right way up, and without the data that a camera adds."""
    from PIL import Image, ImageOps  # only when first needed

    try:
        with Image.open(BytesIO(upload.data or b""), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            if longest:
                image.draft(None, (longest, longest))  # a JPEG need not be unpacked at full size
            # Pillow would clip 16 bits of grey to white.
            eight_bits = image.point(lambda v: v / 256).convert("L") if "I" in image.mode else image
            if longest:
                eight_bits.thumbnail((longest, longest))
            upright = ImageOps.exif_transpose(eight_bits).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise Refusal(f"A picture has {MOST_PIXELS // 10**6} million pixels at most.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal("I cannot read that as a picture. Use a PNG, JPEG, GIF or WebP.") from error
    upright.info.clear()
    return upright


def shrunk(upload: File, longest: int = 1280) -> bytes:
    """As WebP, for a page."""
    data = BytesIO()
    opened(upload, longest).save(data, "WEBP", quality=75, method=1)
    return data.getvalue()
