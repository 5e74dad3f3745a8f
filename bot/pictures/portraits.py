"""Someone's picture as a small square one, without the data that a camera adds."""

from io import BytesIO

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File

SIDE = 256
MOST_PIXELS = 50_000_000


def squared(upload: File) -> File:
    from PIL import Image, ImageOps  # only when first needed

    try:
        with Image.open(
            BytesIO(upload.data or b""), formats=("PNG", "JPEG", "GIF", "WEBP")
        ) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((4 * SIDE, 4 * SIDE))
            small = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (SIDE, SIDE))
    except Image.DecompressionBombError as error:
        raise Refusal(f"A picture has {MOST_PIXELS // 10**6} million pixels at most.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal("I cannot read that as a picture. Use a PNG, JPEG, GIF or WebP.") from error
    small.info.clear()
    png = BytesIO()
    small.save(png, "PNG")
    return File.of("portrait.png", png.getvalue())
