"""Workbooks, Parquet, JSON lines, patterns, and input that is no file."""

import io
import json
import os
import subprocess
import sys
from datetime import datetime
from unittest import mock

import openpyxl
import pyarrow as pa
import pytest
from pyarrow import parquet

from handrank.formats.inputs import read_stream
from handrank.formats.run import Options, Run
from handrank.formats.sink import Sink
from tests.support_cli import BEST, COMMAND, MIDDLE, ROOT, WORST, deals, run, winners

ROWS = [
    ["id", "Ann", "Bob", "Cleo", "board", "note"],
    [101, "Ah Kh", "Qs Qc", None, "2c 7d 9s Jh Ad", 'two\nlines, "quoted"'],
    [102, None, "Qs Qc", "9c 9d", "2c 7d 9s", None],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def parquet_of(records):
    file = io.BytesIO()
    parquet.write_table(pa.Table.from_pylist(records), file)
    return file.getvalue()


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


@pytest.mark.parametrize(
    ("data", "first"),
    [(workbook(a=ROWS), 2), (parquet_of(RECORDS), 2), (json_lines(RECORDS), 1)],
    ids="xpj",
)
def test_every_kind_of_table_gives_the_same_from_a_file_or_a_pipe(tmp_path, data, first):
    (tmp_path / "table").write_bytes(data)
    options = ("--format", "json", "--keep", "id,note")
    for result in (run("winners", tmp_path / "table", *options), winners(data, *options)):
        assert [(r["line"], r["id"], r["note"], r["winners"]) for r in result.records] == [
            (first, "101", ROWS[1][-1], [0]),
            (first + 1, "102", "", [2]),
        ]


@pytest.mark.parametrize("pack", [json_lines, parquet_of])
@pytest.mark.parametrize(
    "record",
    [
        {"a": WORST.split(), "b": BEST.split()},
        {"id": 1.5, "hands": [WORST, BEST]},
        {"hands": [WORST.split(), BEST.split()]},
        {"Ann": {"cards": WORST, "stack": 5}, "Bob": {"cards": BEST, "stack": 7}},
    ],
)
def test_lists_and_nested_objects_hold_hands(pack, record):
    assert [deal["hands"] for deal in deals(pack([record] * 40))] == [[WORST, BEST]] * 40


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"a": ', "is not JSON"),
        ("[1]", "is not a JSON object"),
        (f'{{"a": "{BEST}", "a": "{WORST}"}}', "the key 'a' is given twice"),
        (f'{{"a": "{WORST}", "b": "{MIDDLE}", "c": "{BEST}"}}', "the key 'c' holds cards"),
        (f'{{"a": "{WORST}", "b": "4S 5S 6S 7S 8X"}}', "'8X' is not a card"),
        ('{"a":' * 5000 + "0" + "}" * 5000, "nested more than"),
    ],
    ids=range(6),
)
def test_a_bad_json_line_is_named_and_the_others_are_read(line, message):
    good = json_lines([{"a": WORST, "b": BEST}]).decode()
    result = winners(good * 1200 + f"\n{line}\n" + good, "--keep-going")
    assert (result.status, len(result.lines)) == (1, 1201)
    assert "<stdin>:1202:" in result.err
    assert message in result.err


def test_every_sheet_with_cards_is_read_and_the_others_are_named():
    data = workbook(about=[["Friday"]], one=[["Title"], [], *ROWS], two=[[WORST, BEST]])
    result = winners(data, "--format", "json")
    assert [(deal["file"], deal["line"]) for deal in result.records] == [
        ("<stdin>[one]", 4),
        ("<stdin>[one]", 5),
        ("<stdin>[two]", 1),
    ]
    assert "passed over 'about'" in result.err


def test_a_workbook_s_numbers_and_dates_read_as_they_show():
    data = workbook(a=[["date", "p1", "p2"], [datetime(2024, 1, 2), 99987, 33224]])
    [deal] = deals(data, "-g", "digits", "--keep", "date")
    assert (deal["date"], deal["hands"]) == ("2024-01-02", ["99987", "33224"])


def test_an_error_in_a_workbook_s_cell_is_no_empty_seat():
    result = winners(workbook(a=[["a", "b"], [WORST, BEST], [WORST, "#REF!"]]))
    assert (result.status, result.lines) == (1, [BEST])
    assert "<stdin>:3:1:" in result.err


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (workbook(a=ROWS)[:-40], "damaged zip archive or workbook"),
        (workbook(a=[*ROWS, *[[]] * 1000, {"XFD": 1}]), "more than the limit"),
        (parquet_of(RECORDS)[:-40], "cannot be read as Parquet"),
        (b'<?xml version="1.0"?>\n<hands>\n', "log"),
        (b'[\n  {\n    "a": "Ah Kh"\n', "one JSON document"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, message):
    result = winners(data)
    assert (result.status, result.out) == (1, "")
    assert message in result.err


@pytest.mark.parametrize("data", [workbook(a=ROWS), parquet_of(RECORDS)], ids="xp")
def test_without_the_extra_the_message_says_what_to_install(data):
    with mock.patch.dict(sys.modules, {"python_calamine": None, "pyarrow": None}):
        assert "handrank[tables]" in winners(data).err


def test_a_folder_of_parquet_parts_is_read_in_counting_order(tmp_path):
    (tmp_path / "night=1").mkdir()
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / "night=1/.part-2.crc").write_text("x")
    for name, hand in (("part-10.parquet", BEST), ("part-2", MIDDLE)):
        (tmp_path / "night=1" / name).write_bytes(parquet_of([{"a": WORST, "b": hand}]))
    assert run("winners", tmp_path)[:2] == (0, f"{MIDDLE}\n{BEST}\n")
    assert run("winners", tmp_path, "--format", "csv").lines[0] == "file,line,winners,hand,category"


def test_parquet_times_need_neither_pandas_nor_a_database_of_zones(tmp_path):
    fine, zoned = pa.timestamp("ns"), pa.timestamp("ms", "Europe/Paris")
    kinds = {"fine": fine, "zoned": zoned, "span": pa.duration("ns"), "clock": pa.time64("ns")}
    columns = {name: pa.array([1001], kind) for name, kind in kinds.items()}
    columns |= {"laps": pa.array([[1]], pa.list_(fine)), "a": [WORST], "b": [BEST]}
    parquet.write_table(pa.table(columns), tmp_path / "a.parquet")
    for module in ("pandas", "tzdata", "pytz"):
        (tmp_path / f"{module}.py").write_text("raise ImportError")
    command = [*COMMAND, "winners", "a.parquet", "--format", "json", "--keep", "fine,zoned"]
    bare = os.environ | {"PYTHONTZPATH": ""}
    deal = json.loads(subprocess.check_output(command, cwd=tmp_path, env=bare))
    assert (deal["winners"], deal["fine"]) == ([1], "1970-01-01 00:00:00.000001001")
    assert deal["zoned"] == "1970-01-01 00:00:01.001+00:00"


def test_a_pattern_that_the_shell_left_is_expanded_in_counting_order(tmp_path):
    for name, hand in (("[x] 10.txt", BEST), ("[x] 2.txt", MIDDLE)):
        (tmp_path / name).write_text(f"{WORST} {hand}\r\n\x1a\r\n")
    assert run("winners", tmp_path / "[x] *.txt").lines == [MIDDLE, BEST]
    assert "*.phh: no such file" in run("winners", tmp_path / "*.phh").err


def test_a_run_writes_only_to_its_sink(capfd):
    out, notes = io.BytesIO(), []
    upload = Run(Options(), Sink(out, notes.append))
    read_stream(upload, "upload.xlsx", io.BytesIO(workbook(a=ROWS)))
    upload.finish()
    assert out.getvalue() == b"Ah Kh\n9c 9d\n"
    assert notes[0].startswith("upload.xlsx:1: note: taking hands from 'Ann'")
    assert capfd.readouterr() == ("", "")


def test_a_note_that_cannot_be_written_costs_no_result():
    out = io.BytesIO()
    full = Run(Options(), Sink(out, mock.Mock(side_effect=OSError)))
    read_stream(full, "a.csv", io.BytesIO(f"a,b\n{WORST},{BEST}\n".encode()))
    assert out.getvalue().decode() == f"{BEST}\n"


def test_a_game_given_for_logs_is_said_not_to_apply():
    log = ROOT / "examples" / "pokerstars.txt"
    result = run("winners", log, log, "--rule", 'ranking.wins = "low"')
    assert (result.status, result.err.count("-g and --rule do not apply")) == (0, 1)
