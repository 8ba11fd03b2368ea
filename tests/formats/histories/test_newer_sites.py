"""The traps of Ignition, Winning Poker and PokerNow."""

import csv
import io
import re

import pytest

import handrank as hr
from handrank.formats.histories import pokernow
from tests.formats.histories.nights import night, pokernow_csv
from tests.support_cli import run

IGNITION = """\
Bovada Hand #5: HOLDEM Tournament #M-77 TBL#3, Turbo- Level 4 (50/100) [MVS] - 2024-03-01 20:00:00
Table Info: Version: 1, Type: MVS, Stakes: 50-100, Buyin: $5+$0.50
Seat 212: UTG (4 in chips)
Seat 9: Small Blind [ME] (2,000 in chips)
Seat 31: Big Blind (1,500 in chips)
Dealer : Set dealer [2]
UTG : All-in 4
Small Blind [ME] : Ante chip 10
Big Blind : Ante chip 10
Small Blind [ME] : Ante/Small blind 50
Big Blind : Big blind/Bring in 100
*** HOLE CARDS ***
UTG : Card dealt to a spot [Ah Ad]
Small Blind [ME] : Card dealt to a spot [Ks Kc]
Big Blind : Card dealt to a spot [Qs Qc]
Small Blind [ME] : Raises 300
Big Blind : All-in(raise-timeout) 1,390 to 1,490
Small Blind [ME] : Call 1,190
UTG : Showdown [Ah Ad 9h 7d 4c] (One pair)
Small Blind [ME] : Showdown [Ks Kc 9h 7d 4c] (One pair)
Big Blind : Mucks [Qs Qc] (One pair)
Small Blind [ME] : Hand Result-Side Pot 2,992
UTG : Hand Result 12
Big Blind : Ranking 3
Big Blind : Prize Cash [$9]
Big Blind : Stand
*** SUMMARY ***
Total Pot(3,004)
Board [2c 7d 9h 3s 4c]
Seat 212: UTG 12  with One pair [Ah Ad-Ah Ad 9h 7d 4c]
"""
WINNING = """\
Hand #5 - Holdem (No Limit) - $1.00/$2.00 - 2024/03/01 20:00:00 UTC
Razz Hall (Cap) 6-max Seat #3 is the button
Seat 1: Main ($50.00)
Seat 2: Bob ($50.00)
Seat 3: Cy ($50.00)
Seat 4: Di will be allowed to play after the button
Main posts the small blind $1.00
Bob posts the big blind $2.00
Cy posts dead $3.00
*** HOLE CARDS ***
Main pot $1.00
Cy raises $4.00 to $6.00
Main caps $19.00
Bob folds
Cy calls $14.00
*** RUN IT TWICE ***
*** FLOP 1 *** [2c 7d 9h]
*** TURN 1 *** [2c 7d 9h] [3s]
*** RIVER 1 *** [2c 7d 9h 3s] [4c]
*** SHOW DOWN 1 ***
Main shows [Ah Ad] (a pair of Aces [Ah Ad 9h 7d 4c])
Cy shows [Ks Kc] (a pair of Kings [Ks Kc 9h 7d 4c])
Main collected $21.00 from main pot 1
*** FLOP 2 *** [Kd 8d 5h]
*** TURN 2 *** [Kd 8d 5h] [2s]
*** RIVER 2 *** [Kd 8d 5h 2s] [Jc]
Cy collected $21.00 from main pot 2
*** SUMMARY ***
Total pot $42.00 | Rake $0.75 | JP Fee $0.25
Board 1 [2c 7d 9h 3s 4c]
Seat 1: Main showed [Ah Ad] and won $21.00 with a pair of Aces [Ah Ad 9h 7d 4c]
"""
A, B, C = '"all in @ a-1"', '""Bo" | b @ _2"', '"C @ d @ 3"'
TOP = [
    "Game Config Changes\n* Rabbit Hunt: off » on",
    "-- starting hand #1 (id: x1)  No Limit Texas Hold'em (dead button) --",
    f"The player {C} joined the game with a stack of 100.",
    f"Player stacks: #1 {A} (100) | #4 {B} (100) | #10 {C} (100)",
    "Your hand is 10♠, 10♥",
]
FOLDED = [
    *TOP,
    f"{A} posts a small blind of 1",
    f"{B} posts a big blind of 2",
    f"{C} posts a missing small blind of 1",
    f"{C} posts a missed big blind of 2",
    f"{C} raises to 8",
    f"{A} folds",
    f"{B} folds",
    f"Uncalled bet of 6 returned to {C}",
    f"{C} collected 6 from pot",
    "-- ending hand #1 --",
]


def nets(history):
    assert history.problem is None
    assert [seat.paid for seat in history.seats] == [seat.due for seat in history.seats]
    return [seat.paid + seat.cash_out - seat.put_in for seat in history.seats]


def test_ignition_tournaments_number_entrants_and_call_a_short_ante_all_in(read, caplog):
    [history] = read(IGNITION)
    assert (nets(history), history.tournament, caplog.text) == ([8, 1492, -1500], "M-77", "")
    assert [(seat.name, seat.number, seat.position) for seat in history.seats] == [
        ("UTG", 1, "BTN"),
        ("Hero", 2, "SB"),
        ("Big Blind", 3, "BB"),
    ]


def test_zone_poker_may_leave_its_summary_empty(read):
    text = night("Ignition", 1)[1].replace("TBL#7 HOLDEM", " Zone Poker ID#7 HOLDEMZonePoker")
    [history] = read(text.partition("Total Pot")[0])
    assert (history.problem, float(history.rake)) == (None, 0.05)


def test_older_bovada_logs_give_the_board_with_no_word_for_the_street(saved, caplog):
    text = night("Ignition", 30)[1]
    older = re.sub(r"\*\*\* (?:FLOP|TURN|RIVER) .*\[", "Card dealt to table [", text)
    assert (hr.results(saved(older)), caplog.text) == (hr.results(saved(text)), "")


def test_ignition_may_return_a_blind(read):
    text = night("Ignition", 10)[1]
    blinds = text.replace("uncalled portion of bet", "uncalled blind")
    assert blinds != text
    assert list(map(nets, read(blinds))) == list(map(nets, read(text)))


def test_names_that_change_every_hand_are_not_totalled(saved):
    hands, text = night("Ignition", 10)
    path = saved(text)
    result = run("luck", path, "--format", "csv")
    [row] = csv.DictReader(result.lines)
    assert (row["player"], float(row["net"])) == ("Hero", sum(h.nets[0] for h in hands) / 100)
    assert "in 10 hands the site names players by their positions" in result.err
    assert set(hr.results(path)["player"]) == {"Hero", None}
    assert "(anonymous)" in run("winners", path).out


def test_winning_poker_has_caps_dead_posts_and_numbered_runs(read, caplog):
    [history] = read(WINNING)
    assert (nets(history), len(history.boards), caplog.text) == ([1, -2, 0], 2, "")


def test_winning_poker_pays_an_uncontested_pot_only_in_its_summary(read):
    top = WINNING.partition("Main caps")[0] + "Main folds\nBob folds\nCy does not show\n"
    summary = "*** SUMMARY ***\nTotal pot $6.00\nSeat 3: Cy did not show and won $6.00\n"
    assert nets(read(f"{top}Uncalled bet ($4.00) returned to Cy\n{summary}")[0]) == [-1, -2, 3]


def test_winning_poker_s_summary_may_have_no_heading_and_pay_for_each_run(read):
    text = re.sub(r".* (?:collected|SUMMARY) .*\n", "", WINNING.replace("Kd 8d", "Qd 8d"))
    text += "Board 2 [Qd 8d 5h 2s Jc]\nSeat 1: Main showed [Ah Ad] and won $21.00 with a pair\n"
    assert nets(read(text)[0]) == [22, -2, -21]


def test_a_pokernow_player_is_one_person_under_any_name_or_id(saved):
    logged_in, renamed = '"all in @ new"', '"Al @ new"'
    change = f"The player {logged_in} changed the ID from a-1 to new because authenticated login."
    first = [*FOLDED[:10], change, *(entry.replace(A, logged_in) for entry in FOLDED[10:])]
    second = [entry.replace(A, renamed).replace("x1", "x2") for entry in FOLDED]
    columns = hr.results(saved(pokernow_csv(first + second)))
    assert columns["player"] == ["Al @ new", B[1:-1], C[1:-1]] * 2
    assert columns["folded_on"] == ["preflop", "preflop", None] * 2


@pytest.mark.parametrize(
    "posts",
    [[f"{B} posts a bet of 1 (bomb pot bet)"], [f"{B} posts a big blind of 1 and go all in "]],
    ids=["bomb pot", "short stack"],
)
def test_a_pokernow_hand_with_no_whole_big_blind_has_that_of_the_one_before(read, posts):
    top = [entry.replace("x1", "x2").replace(f"{B} (100)", f"{B} (1)") for entry in TOP]
    histories = read(pokernow_csv([*FOLDED, *top, *posts, FOLDED[-1]]))
    assert [history.big_blind for history in histories] == [2, 2]


def test_an_odd_pot_that_is_halved_to_the_cent_is_no_luck(saved):
    entries = [*FOLDED[:7], f"{C} calls 2", f"{A} folds", f"{B} checks"]
    entries += ["Flop:  [2♣, 3♦, 4♥]", "Turn: 2♣, 3♦, 4♥ [5♠]"]
    entries += ["River: 2♣, 3♦, 4♥, 5♠ [6♣]", f"{B} checks", f"{C} checks"]
    entries += [f"{B} shows a K♠, Q♣.", f"{C} shows a 10♠, 10♥."]
    entries += [f"{B} collected 2.50 from pot", f"{C} collected 2.50 from pot", FOLDED[-1]]
    assert hr.results(saved(pokernow_csv(entries)))["luck"] == [0, 0, 0]


def test_pokernow_has_missed_blinds_bounties_and_shows_after_the_end(read, caplog):
    after = [f"{A} paid 5 for the 7-2 bounty to {C}", f"{C} collected 5 from the 7-2 bounty"]
    [history] = read(pokernow_csv([*FOLDED, *after, f"{C} shows a 10♥.", "Undealt cards: [2♠]"]))
    assert (nets(history), caplog.text) == ([-6, -2, 8], "")
    assert [seat.name for seat in history.seats] == [A[1:-1], B[1:-1], C[1:-1]]
    assert [seat.position for seat in history.seats] == ["SB", "BB", "BTN"]
    assert (history.seats[2].hero, history.seats[2].starting_hand) == (True, "TT")


def test_pokernow_bomb_pots_may_have_two_boards(read):
    entries = [*TOP, f"{A} posts a bet of 5 (bomb pot bet)"]
    entries += [f"{B} calls 5 (bomb pot bet)", f"{C} calls 5 (bomb pot bet)"]
    entries += ["Flop:  [2♣, 7♦, 9♥]", "Flop (second board):  [K♦, 8♦, 5♥]"]
    entries += [f"{A} bets 10", f"{B} folds", f"{C} raises to 95 and go all in", f"{A} calls 95"]
    entries += [f"{A} shows a K♠, Q♣.", f"{C} shows a 10♠, 10♥."]
    entries += ["Turn: 2♣, 7♦, 9♥ [3♠]", "Turn (second board): K♦, 8♦, 5♥ [2♠]"]
    entries += ["River: 2♣, 7♦, 9♥, 3♠ [4♣]", "River (second board): K♦, 8♦, 5♥, 2♠ [J♣]"]
    entries += [f"{A} collected 102 from pot", f"{C} collected 103 from pot", FOLDED[-1]]
    [history] = read(pokernow_csv(entries))
    assert (nets(history), history.seats[1].folded_on) == ([2, -5, 3], "flop")


def test_pokernow_gives_own_cards_to_nobody_unless_they_are_shown(read, caplog):
    [history] = read(pokernow_csv(FOLDED))
    assert not any(seat.hero or seat.cards for seat in history.seats)
    assert "own cards that are given to nobody" in caplog.text


@pytest.mark.parametrize("entries", [FOLDED[:-1], FOLDED[5:]], ids=["end", "start"])
def test_a_pokernow_hand_that_the_export_cuts_is_counted(read, entries):
    [history] = read(pokernow_csv(entries))
    assert "cut short" in history.problem


def test_pokernow_reads_the_same_after_a_spreadsheet_has_turned_it_round(read):
    text = night("PokerNow", 5)[1]
    header, *rows = csv.reader(io.StringIO(text))
    again = io.StringIO()
    csv.writer(again, delimiter=";").writerows(row[::-1] for row in [header, *rows[::-1]])
    sorted_seats = [history.seats for history in read(again.getvalue().encode("utf-8-sig"))]
    assert sorted_seats == [history.seats for history in read(text)]


def test_a_pokernow_log_has_a_limit(read, monkeypatch):
    monkeypatch.setattr(pokernow, "MAX_LOG", 100)
    with pytest.raises(hr.LimitError, match="100 bytes"):
        read(pokernow_csv(FOLDED))


def test_a_tally_has_one_row_for_all_who_have_no_name(saved):
    result = run("winners", saved(night("Ignition", 40)[1]), "--tally", "--format", "csv")
    assert [row["player"] for row in csv.DictReader(result.lines)] == ["Hero", "anonymous"]
