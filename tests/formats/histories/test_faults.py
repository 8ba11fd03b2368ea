"""Ordinary logs that could give a wrong answer, or none, in silence."""

import csv
import json
import textwrap
import zipfile
from datetime import datetime
from decimal import Decimal

import pytest

import handrank as hr
from tests.formats.histories.samples import (
    GGPOKER,
    OHH,
    PARTYPOKER,
    PHH,
    POKER888,
    POKERSTARS,
    WINAMAX,
    heads_up,
)
from tests.support import cases
from tests.support_cli import run

DUE = [Decimal("29.40"), Decimal("78.40"), 0]
TIME = datetime(2024, 3, 1, 20)


def due(history):
    assert history.problem is None
    return [seat.due for seat in history.seats]


@pytest.mark.parametrize("case", cases("log-faults.jsonl"), ids=lambda case: case["id"])
def test_a_known_fault_stays_mended(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / case["file"]).write_bytes(case["text"].encode())
    result = run(*(word.replace("{file}", case["file"]) for word in case["args"]))
    if result.status and "refusal" in case:
        said = result.err.replace(case["file"], "")
        assert [words for words in case["refusal"] if words not in said] == []
        return
    assert (result.status, result.out) == (0, case.get("out", result.out))
    assert [words for words in case.get("holds", ()) if words not in result.out] == []
    assert [words for words in case.get("note", ()) if words not in result.err] == []
    for column in case.keys() & {"net", "luck"}:
        found = {row["player"]: float(row[column]) for row in csv.DictReader(result.lines)}
        assert {name: found[name] for name in case[column]} == case[column]


@pytest.mark.parametrize(
    "name", ["Omaha Hi/Lo", "Tournament #5", "(Play Money)", "2020/01/01 10:00", "Limit 5/10 €"]
)
@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (POKERSTARS, "#1: ", "#1: {%s} "),
        (POKERSTARS, "'Test'", "'%s Seat #1 is the button'"),
        (WINAMAX, "CashGame", 'ESCAPE "%s"'),
    ],
    ids=["club", "table", "Winamax"],
)
def test_no_word_of_a_name_is_taken_for_a_fact(read, text, old, new, name):
    [clean], [named] = read(text), read(text.replace(old, new % name))
    assert (named, named.tournament, named.seats[2].position) == (clean, None, "BTN")


@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("Tournament #9, Hi-Lo Hyper $3 Omaha Pot Limit - Level I (0.5/1)", "omaha"),
        ("Tournament #9, Razz Fans Hold'em No Limit - Level I (0.5/1)", "holdem"),
        ("{Club} Tournament #9, $1 USD HORSE (Omaha Hi/Lo Limit) - Level I (1/2)", "omaha-hi-lo"),
        ("Tournament #9, Omaha Night Short Deck Hold'em - Level I (0.5/1)", "short-deck"),
        ("Tournament #9, Stud Special 2-7 Triple Draw - Level I (0.5/1)", "deuce-to-seven"),
    ],
)
def test_the_game_is_the_last_that_the_title_names(read, title, game):
    [history] = read(heads_up(title, "Bob: folds", "Ann collected $2 from pot"))
    assert (history.game.name, history.currency, history.tournament) == (game, "chips", "9")


@pytest.mark.parametrize(
    "line",
    ["Cy: tables [Qs Qc]", "Cy: shows Qs Qc", "Cy: cashes in for $5", "Cy: calls $5 and takes $2"],
)
def test_a_strange_line_with_an_amount_or_cards_leaves_the_hand_unsettled(read, line):
    [history] = read(POKERSTARS.replace("Cy: mucks hand", line))
    assert f"a line that is not understood: {line!r}" in history.problem


@pytest.mark.parametrize("command", ["audit", "luck", "winners"])
def test_any_other_strange_line_is_noted(saved, command):
    path = saved(POKERSTARS.replace("Bob: checks", "Bob: knocks"))
    result = run(command, path)
    assert f"a line that is not understood; for one, {path}:1: 'Bob: knocks'" in result.err
    assert result.out == run(command, saved(POKERSTARS)).out


def test_what_a_player_does_below_the_summary_is_noted(saved):
    result = run("luck", saved(f"{POKERSTARS}Ann cashed out the hand for $24\n"))
    assert "not understood; for one" in result.err


def test_a_fee_that_is_wrapped_out_of_sight_leaves_the_hand_unsettled(read):
    [history] = read(GGPOKER.replace(" | Jackpot $0.2", "\n| Jackpot $0.2"))
    assert "money that does not add up" in history.problem


def test_cards_on_a_strange_line_of_nobody_are_noted(read, caplog):
    read(POKERSTARS.replace("*** TURN ***", "The dealer turns"))
    assert "The dealer turns" in caplog.text


@pytest.mark.parametrize("mark", ["> ", ">> ", "> > "])
@pytest.mark.parametrize("command", ["audit", "winners"])
def test_quoted_mail_is_named(saved, mark, command):
    result = run(command, saved("Bob wrote:\n" + textwrap.indent(POKERSTARS, mark)))
    assert (result.status, result.out) == (1, "")
    assert "is quoted with '>'" in result.err


def test_partypoker_s_numbered_players_are_not_totalled(saved):
    text = PARTYPOKER.replace("Ann", "Player1").replace("Bob", "Player2")
    assert hr.results(saved(text))["player"] == ["Player1", None, "Cy"]  # the first is the hero


def test_python_is_told_of_a_strange_line_too(read, caplog):
    read(POKERSTARS.replace("Bob: checks", "Bob: knocks"))
    assert "Bob: knocks" in caplog.text


@pytest.mark.parametrize(
    "line",
    [
        "Bob has timed out while disconnected",
        "Bob Jr joins the table at seat #5",
        "Bob re-buys and receives 1500 chips for $1.00",
        "Bob wins $2.50 for eliminating Cy and their own bounty increases by $2.50 to $7.50",
        "Cy finished the tournament in 3rd place and received $5.00.",
        "Di: sits out",
        'Zed [observer] said, "Bob: bets $5"',
    ],
)
def test_a_harmless_line_is_not_noted(saved, line):
    result = run("audit", saved(POKERSTARS.replace("*** SUMM", f"{line}\n*** SUMM")))
    assert result.err == "note: none of 1 settled hand paid wrongly\n"


@pytest.mark.parametrize(
    "text",
    [
        POKERSTARS.replace("2024/03/01", "2024/13/01"),
        POKER888.replace("01 03 2024", "March"),
        OHH.replace("2024-03-01T", "Friday "),
        PHH.replace("day = 1", "day = 32"),
    ],
    ids=["PokerStars", "888poker", "OHH", "PHH"],
)
def test_a_time_that_cannot_be_read_is_noted(saved, text):
    assert "1 settled hand with a time that cannot be read" in run("audit", saved(text)).err


@pytest.mark.parametrize("width", [66, 72, 76])
@pytest.mark.parametrize("text", [POKERSTARS, GGPOKER, WINAMAX, PARTYPOKER], ids=lambda t: t[:7])
def test_a_log_wrapped_by_e_mail_keeps_its_times(read, text, width):
    lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
    [history] = read("\n".join(lines))
    assert (history.time, history.big_blind, sum(due(history))) == (TIME, 1, sum(DUE))


@pytest.mark.parametrize(
    ("encodings", "hands"),
    [(("utf-8", "utf-16"), 1), (("utf-8", "utf-16"), 900), (("utf-16", "utf-8"), 1)],
)
def test_a_part_in_another_encoding_is_noted(saved, encodings, hands):
    data = (GGPOKER * 6).encode(encodings[0]) + (POKERSTARS * hands).encode(encodings[1])
    result = run("audit", saved(data))
    assert "part of the file is not text" in result.err
    assert "none of 1 settled hand" in result.err


@pytest.mark.parametrize(
    "page", ["<html><body>%s", "<!DOCTYPE html>\n<p>\n%s", "Dear Bob<br>\n%s", "<div>%s</div>"]
)
@pytest.mark.parametrize("command", ["audit", "winners"])
def test_a_web_page_is_named(saved, page, command):
    result = run(command, saved(page % POKERSTARS.replace("\n", "<br>\n")))
    assert (result.status, result.out) == (1, "")
    assert "is a web page (HTML)" in result.err


def test_a_page_of_plain_lines_is_read(read):
    [history] = read(f"<html><pre>\n{POKERSTARS}</pre>")
    assert due(history) == DUE


def test_a_log_may_follow_another_on_the_same_line(read):
    histories = read("".join(text.rstrip() for text in (POKERSTARS, GGPOKER, WINAMAX, POKER888)))
    assert list(map(due, histories)) == [DUE] * 4


def test_a_hidden_folder_of_an_archive_is_passed_over(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("./logs/a.txt", POKERSTARS)
        archive.writestr(".Trash/b.txt", WINAMAX)
        archive.writestr("logs/.old/deep/c.txt", GGPOKER)
    assert [history.site for history in hr.histories(tmp_path / "a.zip")] == ["PokerStars"]


@pytest.mark.parametrize(("total", "settles"), [("1.38k", True), ("1.4k", True), ("1.32k", False)])
def test_a_rounded_total_must_be_right_as_far_as_it_goes(read, total, settles):
    lines = ["Bob: raises $688 to $689", "Ann: calls $688", "Bob: folds"]
    [history] = read(heads_up("Hold'em", *lines, "Ann collected 1378 from pot", total=total))
    assert (history.problem is None) == settles


def test_a_lost_last_payment_is_not_taken_for_rake(read):
    text = POKER888.replace("$10", "$3").replace("$9.50", "$2.50").replace("[$9]", "[$2]")
    [history] = read(text.replace("Ann collected [ $29.40 ]\n", "").replace("$40", "$47"))
    assert "cut short" in history.problem


def ohh(**changes):
    return json.dumps({"ohh": json.loads(OHH)["ohh"] | changes})


def test_ohh_hands_may_share_one_line(read):
    assert list(map(due, read(f"[{ohh(game_number='1')}, {ohh(game_number='2')}]"))) == [DUE] * 2


def test_an_ohh_bonus_is_won_apart_from_the_pot(saved):
    path = saved(OHH.replace('"win_amount": 29.4', '"win_amount": 29.4, "bonus_amount": 5'))
    assert (hr.results(path)["won"][0], run("audit", path).status) == (34.4, 0)


def test_ohh_play_chips_are_play_money(read):
    assert read(ohh(currency="PPC"))[0].currency == "play money"


@pytest.mark.parametrize("order", ["FTRftr", "FfTtRr", "FfTRtr"])
def test_ohh_may_deal_two_runs_in_any_order(read, order):
    cards = {"F": "2c 7d 9h", "T": "3s", "R": "4c", "f": "Kd 8d 5h", "t": "2s", "r": "Jc"}
    names = {"f": "Flop", "t": "Turn", "r": "River"}
    first, second, flop, _, _, last = json.loads(OHH)["ohh"]["rounds"]
    second["actions"] += flop["actions"]
    runs = [{"street": names[key.lower()], "cards": cards[key].split()} for key in order]
    [history] = read(ohh(rounds=[first, second, *runs, last]))
    boards = [" ".join(map(str, board)) for board in history.boards]
    assert (boards, due(history)[0]) == (["2c 7d 9h 3s 4c", "Kd 8d 5h 2s Jc"], Decimal("14.70"))


@pytest.mark.parametrize("text", [PHH, OHH], ids=["PHH", "OHH"])
@pytest.mark.parametrize(("name", "names"), [("", ["p1", "p2"]), ("X", ["X p1", "X p2"])])
def test_players_with_no_name_or_the_same_are_kept_apart(saved, text, name, names):
    columns = hr.results(saved(text.replace("Ann", name).replace("Bob", name)))
    assert columns["player"] == [*names, "Cy"]


@pytest.mark.parametrize(
    ("brand", "ann", "bob", "status"),
    [
        ("Poker", "6", "7.4", 0),
        ("Poker", "7.4", "6", 0),
        ("Poker", "6.7", "6.7", 0),
        ("Poker", "6.2", "7.2", 1),
        ("Poker", "5", "8.4", 1),
        ("Poker", "0", "13.4", 1),
        ("PokerStars", "6", "7.4", 1),
    ],
)
def test_only_ggpoker_may_split_a_pot_in_whole_big_blinds(saved, brand, ann, bob, status):
    lines = ["Bob: raises $5.83 to $6.83", "Ann: calls $5.83", "*** RIVER *** [2c 7d 9s 4h Jd]"]
    lines += ["Ann: shows [Ad Kc]", "Bob: shows [As Kh]"]
    lines += [f"Ann collected ${ann} from pot", f"Bob collected ${bob} from pot"]
    text = heads_up("Hold'em No Limit ($0.5/$1)", *lines, total=13.66, rake=0.26)
    result = run("audit", saved(text.replace("PokerStars", brand)))
    assert (result.status, "of 1 settled hand" in result.err) == (status, True)


def test_a_ggpoker_tournament_must_split_its_chips_evenly(saved):
    lines = ["Bob: raises 5.6 to 6.6", "Ann: calls 5.6", "*** RIVER *** [2c 7d 9s 4h Jd]"]
    lines += ["Ann: shows [Ad Kc]", "Bob: shows [As Kh]"]
    lines += ["Ann collected 6 from pot", "Bob collected 7.2 from pot"]
    text = heads_up("Tournament #9, Hold'em No Limit - Level1(0.5/1)", *lines, total=13.2)
    result = run("audit", saved(text.replace("PokerStars", "Poker")))
    assert "Ann was paid 6 but was due 6.60" in result.out


def test_a_loser_paid_less_than_a_big_blind_is_still_found(saved):
    text = GGPOKER.replace("Bob collected $78.40", "Cy collected $0.40 from pot\nBob collected $78")
    assert "Cy was paid 0.40" in run("audit", saved(text)).out
