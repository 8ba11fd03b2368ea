import threading
import zipfile

import pytest

import handrank as hr
from handrank.formats.histories import reading, workers
from handrank.formats.histories.sites import recognise
from tests.formats.histories.samples import GGPOKER, POKERSTARS, SAMPLES, WINAMAX
from tests.support_cli import run


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "  \n "])
def test_encodings_and_line_ends_change_nothing(read, encoding, end):
    [clean], [found] = read(WINAMAX), read(WINAMAX.replace("\n", end).encode(encoding))
    assert (found, found.currency) == (clean, "EUR")


def test_a_hand_in_two_files_counts_once_and_other_files_are_named(saved, tmp_path):
    saved(POKERSTARS)
    saved("shopping", "notes.txt")
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("a/b.txt", POKERSTARS + WINAMAX)
    assert [history.site for history in hr.histories(tmp_path)] == ["PokerStars", "Winamax"]
    result = run("audit", tmp_path)
    assert "notes.txt" in result.err
    assert "1 repeated hand counted once" in result.err


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('<?xml version="1.0"?>\n<session sessioncode="1">', "iPoker"),
        ('<description type="Holdem" stakes="No Limit"/>', "Merge"),
        ("Game started at: 2016/8/1 10:00:00", "Winning Poker, in its older format"),
        (POKERSTARS.replace("PokerStars Hand", "Full Tilt Poker Game"), "from Full Tilt Poker"),
        ("Stage #1: Holdem", "These are read: PokerStars, .*Ignition, PokerNow"),
        ("Mão PokerStars #1234567890: Hold'em - 2024/03/01 20:00:00 ET", "another language"),
        (POKERSTARS.replace("Seat", "Platz"), "another language"),
    ],
    ids=lambda value: value[:10],
)
def test_other_sites_are_refused_by_name(read, text, name):
    with pytest.raises(hr.InputError, match=name):
        read(text)


def test_ordinary_files_are_no_logs():
    assert recognise("# deals from PokerStars\nSeat 1,Seat 2\nAhKh,QsQc\n") is None
    assert recognise("Friday Game #3: results\nAnn,Bob\n") is None


def test_limits_are_stated(read, tmp_path):
    with pytest.raises(hr.LimitError, match="1,000,000 bytes"):
        read(POKERSTARS + "Bob: checks\n" * 100_000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", bytes(11_000_000))
    with pytest.raises(hr.LimitError, match="200 times"):
        hr.results(tmp_path / "a.zip")


def test_processes_give_the_same_hands_in_the_same_order(saved, tmp_path, monkeypatch):
    for number, text in enumerate(SAMPLES.values()):
        saved(text, f"{number}.txt")
    saved("".join(GGPOKER.replace("#HD1", f"#X{number}") for number in range(700)))
    alone = list(hr.histories(tmp_path, threads=1))
    assert alone[-1].line == 699 * GGPOKER.count("\n") + 1
    monkeypatch.setattr(reading, "_WORTH_SPREADING", 0)
    read_here, records_of = [], reading.records_of
    monkeypatch.setattr(reading, "records_of", lambda p: read_here.append(p) or records_of(p))
    monkeypatch.setattr(reading, "_TASK_BYTES", 1)
    assert list(hr.histories(tmp_path, threads=2)) == alone
    assert not any(piece.file.endswith("0.txt") for piece in read_here)


@pytest.mark.parametrize(
    ("program", "failure"),
    [("exit(3)", "exit status 3"), ("print('no pickle')", ""), ("1 / 0", "ZeroDiv")],
)
def test_the_work_of_a_failed_process_is_done_here_and_noted(saved, monkeypatch, program, failure):
    monkeypatch.setattr(workers, "_SERVE", program)
    monkeypatch.setattr(reading, "_WORTH_SPREADING", 0)
    text = "".join(GGPOKER.replace("#HD1", f"#X{number}") for number in range(200))
    result = run("audit", saved(text), "--threads", 2)
    assert "none of 200 settled hands" in result.err
    assert f"a worker process failed, and its work was done here: {failure}" in result.err


def test_a_reader_that_stops_early_leaves_no_threads(saved, monkeypatch):
    monkeypatch.setattr(reading, "_WORTH_SPREADING", 0)
    before = threading.active_count()
    hands = hr.histories(saved(GGPOKER * 3000), threads=2)
    assert next(hands).id == "HD1"
    hands.close()
    assert threading.active_count() == before
