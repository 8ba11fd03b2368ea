"""Bytes to text, as people's programs save it."""

import codecs


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec of a file that starts so, if it has one."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, ASCII text gives itself away by a zero in every other byte.
    even, odd = start[0:16:2], start[1:16:2]
    for zeros, letters, codec in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if len(zeros) >= 2 and not any(zeros) and all(letters):
            return codec
    return None


def decode(data: bytes) -> str:
    """UTF-8, or failing that Windows-1252."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
