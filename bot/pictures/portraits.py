"""Someone's picture as a small square one."""

from io import BytesIO

from bot.pictures import uploads
from bot.rules.kernel.notices import File

SIDE = 256


def squared(upload: File) -> File:
    from PIL import ImageOps  # only when first needed

    png = BytesIO()
    ImageOps.fit(uploads.opened(upload, 4 * SIDE), (SIDE, SIDE)).save(png, "PNG")
    return File.of("portrait.png", png.getvalue())


def blank() -> BytesIO:
    from PIL import Image  # only when first needed

    Image.new("RGB", (SIDE, SIDE), "grey").save(png := BytesIO(), "PNG")
    png.seek(0)
    return png
