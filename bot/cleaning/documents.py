"""PDF and Office files without their authors, and without the metadata of their pictures."""

import logging
import re
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.cleaning import images

LARGEST_UNPACKED = 100 * 2**20
_PROPERTIES = re.compile(r"docProps/(core|app|custom)\.xml|meta\.xml")
_ROOT = re.compile(rb"<[A-Za-z][^<>]*?(?=/?>)")
_MARKUP = (".xml", ".rels", ".vml", ".rdf")
# Who commented or changed something, and the folders of their computer.
_WHO = re.compile(
    rb'(\s(?:\w{1,9}:)?(?:author|initials|userId|userName|refreshedBy)=")[^"<]*'
    rb'|(<(?:\w{1,9}:)?(?:cmAuthor|author|person|absPath)\s[^<>]{0,999}?\b(?:name|displayName|url)=")[^"<]*'
    rb"|(<(?:author|dc:creator|meta:creator-initials)>)[^<]*"
    rb'|(\s(?:Target|descr|xlink:href)=")(?:file:|[A-Z]:\\|/Users/|/home/)[^"<]*[/\\]'
    rb'|(name="Printer(?:Name|Setup)"[^<>]{0,99}>)[^<]*'
)
_PDF_METADATA = ("/Metadata", "/PieceInfo", "/PTEX.FileName", "/PTEX.InfoDict")
logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its warnings quote the file


def office(data: bytes, *, is_embedded: bool = False) -> bytes | None:
    """Word, Excel, PowerPoint and OpenDocument. None if any part of it cannot be cleaned."""
    with ZipFile(BytesIO(data)) as old, ZipFile(saved := BytesIO(), "w") as new:
        if not {"[Content_Types].xml", "META-INF/manifest.xml"} & {*old.namelist()}:
            return None
        if sum(each.file_size for each in old.infolist()) > LARGEST_UNPACKED:
            return None
        for name in old.namelist():
            part = _part(name, old.read(name), is_embedded)
            if part is None:
                return None
            new.writestr(ZipInfo(name), part, 0 if name == "mimetype" else ZIP_DEFLATED)
    return saved.getvalue()


def _part(name: str, data: bytes, is_embedded: bool) -> bytes | None:
    if _PROPERTIES.fullmatch(name):
        return (root := _ROOT.search(data)) and root[0] + b"/>"
    if name.endswith(_MARKUP):
        return _WHO.sub(rb"\1\2\3\4\5", data)
    if "printerSettings" in name:
        return b""
    if not data or name in ("mimetype", "layout-cache") or name.endswith(("ttf", ".fntdata")):
        return data
    if data.startswith(b"PK") and not is_embedded:  # such as the workbook behind a chart
        return office(data, is_embedded=True)
    return images.cleaned(data)


def pdf(data: bytes) -> bytes | None:
    """None for one that is locked or signed, or has files attached."""
    from pypdf import PdfReader, PdfWriter  # only when first needed

    reader = PdfReader(BytesIO(data))
    if reader.is_encrypted:
        return None
    seen: dict[int, Any] = {}
    waiting: list[Any] = [reader.root_object]
    while waiting:
        found = waiting.pop().get_object()
        if id(found) in seen or not isinstance(found, dict | list):
            continue
        seen[id(found)] = found
        if isinstance(found, dict):
            if "/ByteRange" in found or "/EF" in found:
                return None
            _clean_pdf_object(found)
        waiting += found.values() if isinstance(found, dict) else found
    writer = PdfWriter()
    writer.clone_reader_document_root(reader)  # which leaves behind its earlier versions
    writer.metadata = None
    writer.write(saved := BytesIO())
    return saved.getvalue()


def _clean_pdf_object(found: Any) -> None:
    is_comment = "/Rect" in found and found.get("/Subtype") != "/Widget"
    for key in (*_PDF_METADATA, *(["/T"] if is_comment else [])):
        found.pop(key, None)
    if found.get("/Filter") in ("/DCTDecode", ["/DCTDecode"]):
        found._data = b"".join(images.jpeg_parts(found._data))  # pypdf can only set other kinds
