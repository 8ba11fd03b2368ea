"""Positions, stacks and streets, and totals by them."""

import copy
import json
import pickle
from decimal import Decimal

import pytest

import handrank as hr
from tests.formats.histories.nights import night
from tests.formats.histories.samples import OHH, PHH, POKERSTARS, SAMPLES, WINAMAX, heads_up
from tests.support_cli import ROOT, run

NEW = ("position", "stack", "hero", "showdown", "folded_on", "starting_hand")


@pytest.mark.parametrize("site", SAMPLES)
def test_seats_and_columns_agree_in_every_format(saved, site):
    path = saved(SAMPLES[site])
    [history], columns = hr.histories(path), hr.results(path)
    assert {name: columns[name] for name in NEW} == {
        "position": ["SB", "BB", "BTN"],
        "stack": [10, 50, 80],
        "hero": [site != "PHH", False, False],
        "showdown": [True] * 3,
        "folded_on": [None] * 3,
        "starting_hand": ["AA", "KK", "QQ"],
    }
    assert all([getattr(seat, name) for seat in history.seats] == columns[name] for name in NEW)


def table(players, button, *posts):
    seats = [f"Seat {n}: P{n} ($9 in chips)" for n in players]
    folds = [f"P{n}: folds" for n in players[1:]]
    return "\n".join(
        [
            "PokerStars Hand #1: Hold'em No Limit ($1/$2) - 2024/03/01 20:00:00",
            f"Table 'T' 9-max {f'Seat #{button} is the button' if button else ''}",
            *(*seats, *posts, *folds),
        ]
    )


@pytest.mark.parametrize(
    ("players", "button", "big", "positions"),
    [
        (range(1, 10), 9, 2, "SB BB UTG UTG+1 UTG+2 UTG+3 HJ CO BTN"),
        (range(1, 6), 2, 4, "CO BTN SB BB HJ"),
        (range(1, 5), 4, 1, "BB HJ CO BTN"),
        ((1, 2, 4), 3, 1, "BB BTN SB"),
        ((1, 4), 4, 1, "BB BTN"),
        ((1, 4), 5, 4, "BTN BB"),
        ((1, 2), None, 1, "None None"),
    ],
    ids=["nine", "five", "no small blind", "dead button", "heads-up", "both", "no button"],
)
def test_positions_count_back_from_the_button(read, players, button, big, positions):
    [history] = read(table(players, button, f"P{big}: posts big blind $2", "P1: checks"))
    assert " ".join(str(seat.position) for seat in history.seats) == positions


@pytest.mark.parametrize(
    ("game", "lines", "street", "position"),
    [
        ("Razz", ["*** 3rd STREET ***"], "3rd street", None),
        ("Razz", [f"*** {n}th STREET ***" for n in "456"] + ["*** RIVER ***"], "7th street", None),
        ("Badugi", [], "predraw", "BB"),
        ("5 Card Draw", ["Bob: stands pat", "Ann: discards 1 card"], "1st draw", "BB"),
        ("Badugi", ["*** FIRST DRAW ***", "*** SECOND DRAW ***"], "2nd draw", "BB"),
        ("Courchevel", ["*** PRE-FLOP *** [6c]"], "preflop", "BB"),
    ],
)
def test_each_kind_of_game_has_its_own_streets(read, game, lines, street, position):
    [history] = read(heads_up(game, *lines, "Bob: folds [Ah Kh]", "Ann collected $2 from pot"))
    ann, bob = history.seats
    assert (bob.folded_on, bob.position, bob.starting_hand) == (street, position, None)
    assert (ann.folded_on, ann.showdown) == (None, False)


def test_phh_and_ohh_know_the_street_of_a_fold(read):
    [phh] = read(PHH.replace("'p2 cc', 'd db 3s'", "'p2 f', 'd db 3s'"))
    data = json.loads(OHH)
    data["ohh"]["rounds"][2]["actions"][2] = {"player_id": 1, "action": "Fold"}
    [ohh] = read(json.dumps(data))
    assert [phh.seats[1].folded_on, ohh.seats[1].folded_on] == ["flop", "flop"]


@pytest.mark.parametrize(("cards", "name"), [("Kh Ah", "AKs"), ("5d Tc", "T5o")])
def test_a_starting_hand_has_its_higher_rank_first(read, cards, name):
    assert read(POKERSTARS.replace("Ah Ad", cards))[0].seats[0].starting_hand == name


@pytest.mark.parametrize(
    "text",
    [
        POKERSTARS.replace("#1: ", "#1: Tournament #77, $1+$0.10 USD"),
        WINAMAX.replace("CashGame", 'Tournament "#5"').replace("'Test'", "'Big (3)(77)#002'"),
        SAMPLES["888poker"].replace("Table Test", "Tournament #77 $1 + $0.10 - Table #1"),
        OHH.replace(
            '"currency"', '"tournament": true, "tournament_info": {"tournament_number": 77}, "x"'
        ),
    ],
    ids=["PokerStars", "Winamax", "888poker", "OHH"],
)
def test_a_tournament_has_its_id(read, text):
    [history] = read(text)
    assert (history.tournament, history.currency) == ("77", "chips")


def test_a_seat_is_still_a_tuple_of_nine_and_keeps_the_rest_when_copied(read):
    seat = read(POKERSTARS)[0].seats[0]
    name, _, _, _, _, _, _, _, cash_out = seat
    assert (name, cash_out, seat == tuple(seat)) == ("Ann", 0, True)
    for other in (pickle.loads(pickle.dumps(seat)), copy.deepcopy(seat), seat._replace(name="A")):
        assert (other.position, other.stack) == ("SB", 10)


def test_released_pickles_open(monkeypatch):
    monkeypatch.chdir(ROOT)
    old, seat = pickle.loads((ROOT / "tests/data/released_histories.pickle").read_bytes())
    new = list(hr.histories("examples/pokerstars.txt"))[:2]
    assert (old, [hand.seats for hand in old]) == (new, [hand.seats for hand in new])
    assert (seat, seat.position, old[1].seats[0].stack) == (new[0].seats[0], None, None)
    assert (old[0].tournament, old[0].rake) == (None, Decimal("0.30"))


def test_luck_totals_the_hero_by_position(saved):
    hands, text = night("PokerStars", 40)
    rows = json.loads(run("luck", saved(text), "--group", "position", "--format", "json").out)
    order = [row["position"] for row in rows]
    assert order == [p for p in ("UTG", "HJ", "CO", "BTN", "SB", "BB") if p in order]
    assert sum(row["hands"] for row in rows) == 40
    for row in rows:
        nets = [hand.nets[0] for hand in hands if hand.positions()[0] == row["position"]]
        assert (row["player"], row["hands"], row["net"]) == ("Ann", len(nets), sum(nets) / 100)
        assert row["bb_per_100"] == pytest.approx(sum(nets) / len(nets), abs=0.01)


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_any_column_may_be_a_group_and_currencies_stay_apart(saved, form):
    path = saved(POKERSTARS + WINAMAX)
    for column in hr.results(path):
        result = run("luck", path, "--group", column, "--player", "Bob", "--format", form)
        assert (result.status, "EUR" in result.out, "USD" in result.out) == (0, True, True)
        assert "2840" in result.out.replace(",", "")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (POKERSTARS, ["--group", "postion"], "did you mean 'position'"),
        (POKERSTARS, ["--group", "seat", "--by-hand"], "not both"),
        (POKERSTARS, ["--group", "seat", "--player", "Zed"], "'Zed' plays in no settled hand"),
        (PHH, ["--group", "seat"], "give --player NAME"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_group_that_cannot_be_made_says_why(saved, text, options, message):
    result = run("luck", saved(text), *options)
    assert result.status
    assert message in result.err
