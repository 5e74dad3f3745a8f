"""Files as people's phones and offices make them, with their maker's name inside."""

from io import BytesIO

from openpyxl import Workbook
from PIL import ExifTags, Image

OWNER = "Annabel Realname"


def exif(orientation=1):
    tags = Image.Exif()
    tags[ExifTags.Base.Artist], tags[ExifTags.Base.Orientation] = OWNER, orientation
    tags[ExifTags.IFD.GPSInfo] = {1: "N", 2: (51.0, 30.0, 7.0), 3: "W", 4: (0.0, 7.0, 39.0)}
    return tags


def picture():
    """Wider than it is high, and red on the left."""
    image = Image.new("RGB", (48, 32), "blue")
    image.paste("red", (0, 0, 24, 32))
    return image


def saved(image, kind, **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()


def photo(orientation=1):
    return saved(picture(), "JPEG", exif=exif(orientation), comment=OWNER)


def workbook():
    book = Workbook()
    book.properties.creator = book.properties.lastModifiedBy = OWNER
    book.active.append(["Ferry", 12])
    book.save(data := BytesIO())
    return data.getvalue()
