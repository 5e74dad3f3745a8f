"""Pictures without their metadata. Pixels, colours and animation stay as they were."""

import re
import struct
from collections.abc import Iterator
from io import BytesIO

MOST_PIXELS = 50_000_000
_SIGNATURES = re.compile(
    rb"\xff\xd8|\x89PNG|GIF8|RIFF....WEBP|BM|II\*\0|MM\0\*|....ftypavif", re.DOTALL
)
_ORIENTATION = 0x0112
_NEXT_MARKER = re.compile(rb"\xff[^\0\xd0-\xd7\xff]")
_JPEG_COLOURS = (b"\xe2ICC_PROFILE", b"\xeeAdobe")
_PNG_CHUNKS = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP sBIT acTL fcTL fdAT".split()
_WEBP_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
_WEBP_METADATA = 0b1100  # the flags for Exif and XMP


def cleaned(data: bytes) -> bytes | None:
    """Only the parts that draw it are copied. One that a tag turns upright is turned for good."""
    if not _SIGNATURES.match(data):
        return None
    from PIL import Image, ImageOps  # only when first needed

    with Image.open(BytesIO(data)) as image:
        kind = "JPEG" if image.format == "MPO" else image.format or ""
        if image.width * image.height > MOST_PIXELS:
            return None
        is_still = kind == "JPEG" or not getattr(image, "is_animated", False)
        is_turned = is_still and image.getexif().get(_ORIENTATION, 1) in range(2, 9)
        if kind in _PARTS and not is_turned:
            return b"".join(_PARTS[kind](data))
        if not is_still:
            return None
        upright = ImageOps.exif_transpose(image).copy()  # a copy has no tags of its format
    look = {
        key: upright.info[key] for key in ("icc_profile", "transparency") if key in upright.info
    }
    upright.info.clear()
    options = {"compression": "tiff_adobe_deflate"} if kind == "TIFF" else {"quality": 92}
    upright.save(saved := BytesIO(), kind, **look, **options)
    return saved.getvalue()


def jpeg_parts(data: bytes) -> Iterator[bytes]:
    """It stops at the first picture's end, after which phones put more pictures and films."""
    yield data[:2]
    at = 2
    while (found := _NEXT_MARKER.search(data, at)) and found[0] != b"\xff\xd9":
        yield data[at : found.start()]  # the pixels that follow a scan's header
        start, kind = found.start(), found[0][1:]
        at = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        is_metadata = b"\xe0" <= kind <= b"\xef" or kind == b"\xfe"
        if not is_metadata or (kind + data[start + 4 : start + 20]).startswith(_JPEG_COLOURS):
            yield data[start:at]
    yield data[at : found.end() if found else None]


def _png_parts(data: bytes) -> Iterator[bytes]:
    yield data[:8]
    at, kind = 8, b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind in _PNG_CHUNKS:
            yield data[at : at + length + 12]
        at += length + 12


def _webp_parts(data: bytes) -> Iterator[bytes]:
    kept, at = bytearray(b"WEBP"), 12
    while at < min(len(data), 8 + int.from_bytes(data[4:8], "little")):
        kind, length = struct.unpack_from("<4sI", data, at)
        if kind in _WEBP_CHUNKS:
            kept += data[at : at + 8 + length + length % 2]
        at += 8 + length + length % 2
    if kept[4:8] == b"VP8X":
        kept[12] &= ~_WEBP_METADATA
    yield b"RIFF" + len(kept).to_bytes(4, "little") + kept


def _gif_parts(data: bytes) -> Iterator[bytes]:
    def palette(flags: int) -> int:
        return 3 * 2 ** (flags % 8 + 1) if flags & 0x80 else 0

    at = 13 + palette(data[10])
    yield data[:at]
    while data[at : at + 1] not in (b";", b""):
        start, is_frame = at, data[at : at + 1] == b","
        at += 11 + palette(data[at + 9]) if is_frame else 2
        while data[at]:
            at += data[at] + 1
        at += 1
        if is_frame or data[start + 1 : start + 11].startswith((b"\xf9", b"\xff\x0bNETSCAPE")):
            yield data[start:at]  # a frame, its timing, or how often it loops
    yield b";"


_PARTS = {"JPEG": jpeg_parts, "PNG": _png_parts, "WEBP": _webp_parts, "GIF": _gif_parts}
