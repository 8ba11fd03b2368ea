import gzip
import random

import pytest

from handrank.formats.source import MAX_LINE
from tests.support_cli import BEST, MIDDLE, WORST, run, winners

LINES = f"Café night\n{WORST} {BEST}\n\n{MIDDLE}\xa0|\xa0{WORST}\n"
TABLE = f"id;Zoë;Bob\n1;{WORST};{BEST}\n;;\n2;{MIDDLE};{WORST}\n"


@pytest.mark.parametrize("text", [LINES, TABLE], ids=["lines", "table"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_line_ends_and_gzip_change_nothing(tmp_path, text, ending, codec):
    data = text.replace("\n", ending).encode(codec)
    for saved in (data, gzip.compress(data)):
        (tmp_path / "deals").write_bytes(saved)
        for result in (run("winners", tmp_path / "deals"), winners(saved)):
            assert (result.status, result.lines) == (0, [BEST, MIDDLE])
            assert "Café" in result.err or "Zoë" in result.err


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [str.encode, lambda t: gzip.compress(t.encode("utf-16"), 1)])
def test_lines_keep_their_numbers_across_blocks(tmp_path, ending, pack):
    (tmp_path / "deals").write_bytes(pack(f"{WORST} {BEST}{ending}" * 50_000 + "slip"))
    result = run("winners", tmp_path / "deals")
    assert result.lines == [BEST] * 50_000
    assert ":50001:1: 'slip'" in result.err


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (random.Random(1).randbytes(100_000), "is a binary file"),
        (bytes(100_000), "is a binary file"),
        (b"PK\x03\x04" + bytes(50), "save the sheet as CSV"),
        (b"%PDF-1.7\n", "is a PDF"),
        (gzip.compress(f"{WORST} {BEST}\n".encode() * 99)[:-12], "compressed file ended"),
        (b"Stage #1: Holdem No Limit\nDealt to Ann [Ah Kh]\n", "poker site's own log"),
        (b"words\n" * 5000, "no deal of standard in the first"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_refused_in_one_line(data, message):
    result = winners(data)
    assert result.status == 1
    assert message in result.err
    assert result.err.count("\n") == 1


@pytest.mark.parametrize("before", [0, 1, 30_000])
def test_an_overlong_line_is_refused_after_earlier_results(tmp_path, before):
    (tmp_path / "deals").write_text(f"{WORST} {BEST}\n" * before + "Ah " * MAX_LINE + "\n")
    result = run("winners", tmp_path / "deals")
    assert (result.status, result.lines) == (1, [BEST] * before)
    assert f":{before + 1}:1: the line is longer than the limit" in result.err


def test_a_missing_file_is_named_and_keep_going_reads_the_next(tmp_path):
    (tmp_path / "there").write_text(f"{WORST} {BEST}")
    result = run("winners", tmp_path / "gone", tmp_path / "there", "--keep-going")
    assert result == (1, f"{BEST}\n", f"{tmp_path / 'gone'}: no such file or directory\n")
