"""What a workbook may hide in a cell that seems empty, and other ways that they are saved."""

import io
import re
import threading
from unittest import mock
from zipfile import ZipFile

import openpyxl
import pytest

from handrank.formats.inputs import read_stream
from handrank.formats.run import Options, Run
from handrank.formats.sink import Sink
from tests.support_cli import BEST, MIDDLE, WORST, deals, winners

SEATS = ["Ann", "Bob", "Cleo"]


def workbook(*sheets, merged=(), styles=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        for cell, style in (styles or {}).items():
            sheet[cell].number_format = style
    book.save(file)
    return file.getvalue()


def repacked(data, rename=str, edit=bytes):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file, "w") as new:
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(rename(name), edit(xml) if "worksheets/" in name else xml)
    return file.getvalue()


def without_places(xml):
    return re.sub(rb' r="\w+"', b"", xml)


def with_prefixes(xml):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


def with_cell(cell, edit=bytes):
    """A workbook in which Cleo's cell of the second deal is this XML."""
    data = workbook([SEATS, [WORST, MIDDLE, BEST], [WORST, MIDDLE, 7]])
    return repacked(data, edit=lambda xml: edit(re.sub(rb'<c r="C3".*?</c>', cell, xml)))


@pytest.mark.parametrize("edit", [bytes, without_places, with_prefixes])
@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (b'<c r="C3"><f>C2</f><v/></c>', "no stored value"),
        (b'<c r="C3"><f>C2</f><v></v></c>', "no stored value"),
        (b'<c r="C3" t="str"><f>C2</f></c>', "no stored value"),
        (b'<c r="C3"><f t="shared" si="0"/></c>', "no stored value"),
        (b'<c r="C3" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"),
        (b'<c t="e" r="C3"><v>#SPILL!</v></c>', "#SPILL!"),
        (b'<c t="e" r="C3"></c>', "#N/A"),
    ],
)
def test_a_cell_whose_value_is_unknown_is_no_empty_seat(cell, cause, edit):
    result = winners(with_cell(cell, edit))
    assert (result.status, result.lines) == (1, [BEST])
    assert cause in result.err
    assert "(column 'Cleo')" in result.err


@pytest.mark.parametrize(("value", "winner"), [(BEST, BEST), ("", MIDDLE)])
def test_a_formula_is_read_as_its_stored_value(value, winner):
    cell = f'<c r="C3" t="str"><f>C2</f><v>{value}</v></c>'.encode()
    assert winners(with_cell(cell))[:2] == (0, f"{BEST}\n{winner}\n")


@pytest.mark.parametrize(
    "rows",
    [
        [SEATS, [WORST, MIDDLE, "=A9"]],
        [["Ann", "Bob", "flop", "turn"], ["Ah Kh", "Qs Qc", "2c 7d 9s", "=A9"]],
        [["Ann", "Bob", "Board"], ["Ah Kh", "Qs Qc", "2c", "7d", "9s", "=A9"]],
        [["Ann", "Bob", "flop", "vierte"], ["Ah Kh", "Qs Qc", "2c 7d 9s", "=A9"]],
        [SEATS, ["=A9"] * 3],
    ],
)
def test_a_whole_column_of_formulas_with_no_values_stops_the_run(rows):
    result = winners(workbook(rows))
    assert (result.status, result.out) == (1, "")
    assert "no stored value" in result.err


@pytest.mark.parametrize("value", ["#REF!", "=A1", 1e20, -1e20, 2e9])
def test_odd_values_in_a_column_of_notes_do_no_harm(value):
    data = workbook([["a", "b", "notes"], [WORST, BEST, value]], styles={"C2": "[h]:mm:ss"})
    data = repacked(data, edit=lambda xml: xml.replace(b"#REF!", b"#SPILL!"))
    assert winners(data)[:2] == (0, f"{BEST}\n")


def test_a_hand_merged_down_plays_in_each_deal():
    rows = [SEATS, [WORST, MIDDLE, BEST], [MIDDLE, WORST]]
    assert winners(workbook(rows, merged=["C2:C3"])).lines == [BEST, BEST]


def test_a_deal_that_is_two_rows_high_counts_once():
    rows = [["a", "b", "notes"], [WORST, BEST, "one"], [None, None, "two"]]
    assert winners(workbook(rows, merged=["A2:A3", "B2:B3"])).lines == [BEST]


def test_a_hand_merged_over_two_players_is_refused():
    rows = [SEATS, [WORST, MIDDLE, BEST], [WORST, BEST]]
    result = winners(workbook(rows, merged=["B3:C3"]))
    assert (result.status, result.lines) == (1, [BEST])
    assert "'Cleo' is merged" in result.err


def test_a_name_or_a_hand_may_be_merged_over_a_players_two_columns():
    board = "2c 7d 9s Jh Ad"
    rows = [["Ann", None, "Bob", None, "Board"], ["Ah", "Kh", "Qs", "Qc", board]]
    rows += [rows[1], ["Qs", "Qc", "Ah Kh", None, board]]
    found = deals(workbook(rows, merged=["A1:B1", "C1:D1", "C4:D4"]))
    assert [deal["hands"] for deal in found[1:]] == [["Ah Kh", "Qs Qc"], ["Qs Qc", "Ah Kh"]]


@pytest.mark.parametrize("rename", [str.upper, lambda name: name.replace("/", "\\")])
def test_names_in_the_zip_may_have_backslashes_or_another_case(rename):
    data = workbook([SEATS, [WORST, MIDDLE, BEST], [WORST, MIDDLE, "#REF!"]])
    result = winners(repacked(data, rename))
    assert (result.lines, "#REF!" in result.err) == ([BEST], True)


def test_cells_with_no_stated_place_count_towards_the_limit():
    row = b'<row r="1000000">' + b"<c><v>1</v></c>" * 50 + b"</row></sheetData>"
    data = repacked(workbook([SEATS]), edit=lambda xml: xml.replace(b"</sheetData>", row))
    assert "more than the limit" in winners(data).err


def test_a_tally_of_two_sheets_goes_by_name():
    data = workbook([["Ann", "Bob"], [BEST, WORST]], [["Bob", "Ann"], [WORST, BEST]])
    [tally] = deals(data, "--tally")
    assert (tally["players"], tally["wins"]) == (["Ann", "Bob"], [2, 0])


@pytest.mark.parametrize("on_a_terminal", [False, True])
def test_progress_is_told_before_the_first_result(on_a_terminal):
    progress = mock.Mock()
    sink = Sink(io.BytesIO(), lambda _: None, progress)
    sink.scrolls = on_a_terminal
    run = Run(Options(), sink)
    read_stream(run, "a.xlsx", io.BytesIO(workbook([SEATS, [WORST, MIDDLE, BEST]])))
    told = [call.args[0] for call in progress.call_args_list]
    fractions = [done for done in told if isinstance(done, float)]
    assert 0 < fractions[0] < fractions[-1] == 1
    assert not on_a_terminal or told == fractions


def test_progress_moves_while_the_library_loads_a_workbook():
    import python_calamine

    told, has_moved = [], threading.Event()

    def advance(done):
        told.append(done)
        if len({done for done in told if 0.25 < done < 0.5}) > 1:
            has_moved.set()

    def load(file, real=python_calamine.CalamineWorkbook.from_filelike):
        has_moved.wait(10)
        return real(file)

    sink = Sink(io.BytesIO(), print, mock.Mock(side_effect=advance))
    with mock.patch("python_calamine.CalamineWorkbook", mock.Mock(from_filelike=load)):
        read_stream(Run(Options(), sink), "a", io.BytesIO(workbook([SEATS, [BEST, MIDDLE, WORST]])))
    assert has_moved.is_set()


def test_progress_runs_once_through_several_inputs():
    progress = mock.Mock()
    sink = Sink(io.BytesIO(), print, progress)
    sink.part = (2, 4)
    sink.advance(0.5)
    progress.assert_called_once_with(0.625)
