"""A file keeps its look and loses its maker."""

import re
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image as Drawing
from PIL import Image, ImageOps, ImageSequence, PngImagePlugin
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Text
from pypdf.generic import NameObject, TextStringObject

from bot import cleaning
from bot.pictures import backdrops, portraits, uploads
from bot.rules.kernel.notices import File
from tests import samples
from tests.samples import OWNER, exif, picture, saved

XMP = f"<x:xmpmeta><dc:creator>{OWNER}</dc:creator></x:xmpmeta>".encode()


def with_text():
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("Author", OWNER)
    return chunks


MOVING = {"save_all": True, "append_images": [picture().rotate(180)], "duration": 70, "loop": 0}
PICTURES = {
    "jpeg": saved(picture(), "JPEG", exif=exif(), comment=OWNER, xmp=XMP),
    "progressive": saved(picture(), "JPEG", exif=exif(), progressive=True),
    "with a film behind it": samples.photo() + b"ftypmp42" + OWNER.encode(),
    "with a depth map": saved(
        picture(), "MPO", exif=exif(), save_all=True, append_images=[picture()]
    ),
    "png": saved(picture().convert("RGBA"), "PNG", exif=exif(), pnginfo=with_text()),
    "moving png": saved(picture(), "PNG", pnginfo=with_text(), **MOVING),
    "gif": saved(picture(), "GIF", comment=OWNER, **MOVING),
    "webp": saved(picture(), "WEBP", exif=exif(), xmp=XMP),
    "moving webp": saved(picture(), "WEBP", exif=exif(), **MOVING),
    "tiff": saved(picture(), "TIFF", artist=OWNER),
}


def frames(data):
    with Image.open(BytesIO(data)) as image:
        each = [image] if image.format == "MPO" else ImageSequence.Iterator(image)
        return [(frame.convert("RGBA").tobytes(), frame.info.get("duration")) for frame in each]


def has_no_maker(data):
    with Image.open(BytesIO(data)) as image:
        return OWNER.encode() not in data and not image.getexif().get_ifd(0x8825)


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_loses_its_metadata_and_not_a_pixel(kind):
    assert not has_no_maker(PICTURES[kind])
    clean = cleaning.cleaned(PICTURES[kind])
    assert has_no_maker(clean)
    assert frames(clean) == frames(PICTURES[kind])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_a_picture_stays_the_right_way_up(kind, orientation):
    data = saved(picture(), kind, exif=exif(orientation), comment=OWNER, xmp=XMP)
    expected, clean = ImageOps.exif_transpose(Image.open(BytesIO(data))), cleaning.cleaned(data)
    found = Image.open(BytesIO(clean))
    assert has_no_maker(clean) and not found.getexif()
    assert found.size == expected.size
    assert found.getpixel((4, 4)) == pytest.approx(expected.getpixel((4, 4)), abs=8)


def test_colours_keep_their_profile():
    clean = cleaning.cleaned(saved(picture(), "JPEG", exif=exif(), icc_profile=b"wide gamut"))
    assert Image.open(BytesIO(clean)).info["icc_profile"] == b"wide gamut"


def unpacked(data):
    with ZipFile(BytesIO(data)) as packed:
        return b"".join(map(packed.read, packed.namelist()))


def zipped(members):
    with ZipFile(data := BytesIO(), "w") as packed:
        for name, text in members.items():
            packed.writestr(name, text)
    return data.getvalue()


def test_a_workbook_loses_its_author_its_commenters_and_its_pictures_metadata():
    book = openpyxl.load_workbook(BytesIO(samples.workbook()))
    book.active["A1"].comment = Comment("Check this", OWNER)
    book.active.add_image(Drawing(BytesIO(samples.photo())), "C3")
    book.save(data := BytesIO())
    assert unpacked(data.getvalue()).count(OWNER.encode()) >= 4
    clean = cleaning.cleaned(data.getvalue())
    assert OWNER.encode() not in unpacked(clean)
    page = openpyxl.load_workbook(BytesIO(clean)).active
    assert (page["B1"].value, page["A1"].comment.text, len(page._images)) == (12, "Check this", 1)


@pytest.mark.parametrize(
    "members",
    [
        {
            "[Content_Types].xml": "<Types/>",
            "docProps/app.xml": f'<?xml version="1.0"?><P a="b"><Manager>{OWNER}</Manager></P>',
            "word/document.xml": f'<w:ins w:author="{OWNER}"><w:t>The plan</w:t></w:ins>',
            "word/_rels/settings.xml.rels": f'<R Target="file:///C:/Users/{OWNER}/Normal.dotm"/>',
            "ppt/commentAuthors.xml": f'<p:cmAuthor id="1" name="{OWNER}" initials="{OWNER}"/>',
        },
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": "<manifest/>",
            "meta.xml": f"<meta><initial-creator>{OWNER}</initial-creator></meta>",
            "content.xml": f"<dc:creator>{OWNER}</dc:creator><text:p>The plan</text:p>",
        },
    ],
)
def test_a_document_keeps_its_text(members):
    clean = unpacked(cleaning.cleaned(zipped(members)))
    assert b"The plan" in clean and OWNER.encode() not in clean


def pdf():
    writer = PdfWriter(clone_from=BytesIO(saved(picture(), "PDF", author=OWNER, exif=exif())))
    writer.xmp_metadata = XMP
    note = Text(rect=(0, 0, 9, 9), text="See here")
    note[NameObject("/T")] = TextStringObject(OWNER)
    writer.add_annotation(0, note)
    writer.write(data := BytesIO())
    return data.getvalue()


def test_a_pdf_loses_its_author_everywhere():
    clean = cleaning.cleaned(pdf())
    assert len(re.findall(b"Annabel", pdf())) >= 3
    assert b"Annabel" not in clean and "Annabel".encode("utf-16-be") not in clean
    reader = PdfReader(BytesIO(clean))
    (page,) = reader.pages
    assert not (reader.metadata or reader.xmp_metadata)
    assert page["/Annots"][0].get_object()["/Contents"] == "See here"
    assert (
        page.images[0].image.tobytes()
        == PdfReader(BytesIO(pdf())).pages[0].images[0].image.tobytes()
    )


@pytest.mark.parametrize(
    ("name", "data", "is_safe"),
    [
        ("film.mp4", b"\0\0\0\x18ftypmp42", False),
        ("film.jpg", b"\0\0\0\x18ftypmp42", False),
        ("old.doc", b"\xd0\xcf\x11\xe0", False),
        ("all.zip", zipped({"a.jpg": samples.photo()}), False),
        ("macro.xlsm", zipped({"[Content_Types].xml": "", "xl/vbaProject.bin": "x"}), False),
        ("photo.bin", samples.photo(), True),
        ("notes.TXT", b"Meet at nine", True),
    ],
)
def test_what_cannot_be_cleaned_is_marked(name, data, is_safe):
    assert cleaning.received(File.of(name, data)).uncleaned is not is_safe


@given(st.sampled_from([*PICTURES.values(), samples.workbook(), pdf()]), st.data())
def test_a_damaged_file_is_cleaned_or_marked(whole, data):
    at = data.draw(st.integers(0, len(whole) - 1))
    damaged = (
        whole[:at] + data.draw(st.binary(max_size=3)) + whole[at + data.draw(st.integers(0, 9)) :]
    )
    file = cleaning.received(File.of("file.bin", damaged))
    assert file.uncleaned is (cleaning.cleaned(damaged) is None)


def test_sixteen_bits_of_grey_stay_grey():
    grey = File.of("a.png", saved(Image.new("I;16", (300, 300), 0x8000), "PNG"))
    backdrop = backdrops.of(grey, backdrops.Fit(columns=4)).picture
    for data in (portraits.squared(grey).data, backdrop.data, uploads.shrunk(grey)):
        shown = Image.open(BytesIO(data)).convert("RGB").getpixel((9, 9))
        assert shown == pytest.approx((128, 128, 128), abs=3)


def test_a_transparent_picture_stays_so_in_a_dossier():
    clear = File.of("a.png", saved(Image.new("RGBA", (40, 40)), "PNG"))
    assert Image.open(BytesIO(uploads.shrunk(clear))).convert("RGBA").getpixel((9, 9))[3] == 0
