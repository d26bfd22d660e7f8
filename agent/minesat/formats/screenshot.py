"""Telling a picture from its first bytes, so that nothing else pays for the picture libraries."""

import re

# Pillow's name for each kind that is read.
SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c\x10\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "WEBP": rb"RIFF.{4}WEBP",
    "TIFF": rb"II\*\0|MM\0\*",
}
NOT_READ = {
    "HEIC": rb".{4}ftyp(hei|hev|mif|msf)",
    "AVIF": rb".{4}ftypavi",
    "JPEG XL": rb"\0\0\0\x0cJXL ",
}
SIGNATURE_BYTES = 20


ANSWER_MARK = b"an answer drawn by minesat"  # in our own pictures, which may be replaced


def picture_kind(data: bytes) -> str | None:
    kinds = SIGNATURES | NOT_READ
    return next((kind for kind, start in kinds.items() if re.match(start, data, re.S)), None)
