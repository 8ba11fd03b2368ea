import pickle
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

import pytest

import handrank as hr
from tests.formats.histories.samples import (
    GGPOKER,
    NEWER_PARTYPOKER,
    PARTYPOKER,
    POKERSTARS,
    SAMPLES,
    WINAMAX,
    heads_up,
)
from tests.support_cli import ROOT, run

PUBLIC = ROOT / "../shared/data/logs"
HOLDEM = "Hold'em No Limit ($0.50/$1 USD)"
BOARD = ["*** FLOP *** [6c 7d Th]", "*** TURN *** [6c 7d Th] [Ks]", "*** RIVER *** [Ac]"]


def amounts(history, name):
    assert history.problem is None
    return [float(getattr(seat, name)) for seat in history.seats]


@pytest.mark.parametrize("site", SAMPLES)
def test_every_format_gives_the_same_hand(read, site):
    [history] = read(SAMPLES[site])
    assert (history.site, history.game.name) == (site.partition(",")[0], "holdem")
    assert (history.time, history.big_blind) == (datetime(2024, 3, 1, 20), 1)
    assert history.rake == Decimal("2.20")
    assert amounts(history, "put_in") == [10, 50, 50]
    assert amounts(history, "due") == amounts(history, "paid") == [29.4, 78.4, 0]
    main = hr.equity(["AhAd", "KsKc", "QsQc"], "2c7d9h").equity
    side = [0, *hr.equity(["KsKc", "QsQc"], "2c7d9h", dead="AhAd").equity]
    expected = [29.4 * a + 78.4 * b for a, b in zip(main, side, strict=True)]
    assert amounts(history, "expected") == pytest.approx(expected, abs=1e-5)
    assert pickle.loads(pickle.dumps(history)) == history
    assert "Ah Ad" in repr(history)


@pytest.mark.parametrize(
    ("header", "game", "cards", "due"),
    [
        ("6+ Hold'em No Limit", "short-deck", ("8s 9s", "Kd Kh"), [2, 0]),
        ("5 Card Omaha Pot Limit", "omaha", ("8s 9s 2d 2h 2s", "Kd Kh Qs 3s 3d"), [2, 0]),
        ("Courchevel Hi/Lo Pot Limit", "omaha-hi-lo", ("8s 9s Qd Qh Qs", "2d 3h 9d 4s 4d"), [1, 1]),
        (
            "HORSE (Razz Limit, $1/$2)",
            "razz",
            ("Ah 2h 3h 4h 5h Kd Kh", "As 2s 3s 4s 6s Qd Qh"),
            [2, 0],
        ),
        (
            "7 Card Stud Hi/Lo",
            "stud-hi-lo",
            ("Ah 2h 3h 4d 6c Kd Kh", "As Ad Ac 4s 6s Qd Qh"),
            [1, 1],
        ),
        ("Single Draw 2-7 Lowball", "deuce-to-seven", ("Ah 2h 3h 4d 5c", "Ks 2s 3s 4s 6d"), [0, 2]),
        ("5 Card Draw Limit", "standard", ("Ah 2h 3h 4d 5c", "Ks 2s 3s 4s 6d"), [2, 0]),
        ("8-Game (Badugi Limit, $1/$2)", "badugi", ("Ah 2h 3s 4d", "Ks Qh Jd Tc"), [0, 2]),
    ],
)
def test_the_header_names_the_game(read, header, game, cards, due):
    board = BOARD if hr.game(game).board else []
    shows = [f"Ann: shows [{cards[0]}]", f"Bob: shows [{cards[1]}]"]
    [history] = read(heads_up(header, *board, *shows, "Ann collected $2 from pot"))
    assert (history.game.name, amounts(history, "due")) == (game, due)


def test_a_draw_starts_a_round_though_it_has_no_heading(read):
    lines = ["Dealt to Ann [Ah 2h 3h 4d Kc]", "Bob: stands pat", "Ann: discards 1 card [Kc]"]
    lines += ["Dealt to Ann [Ah 2h 3h 4d] [5c]", "Bob: bets $1", "Ann: raises $1 to $2"]
    lines += ["Bob: calls $1", "Bob: shows [Ks Kd 3s 4s 6d]", "Ann collected $6 from pot"]
    [history] = read(heads_up("5 Card Draw Limit", *lines, total=6))
    assert amounts(history, "due") == [6, 0]


def test_courchevel_knows_one_card_before_the_flop(read):
    hands = ["8s 9s Qd Qh Qs", "2d 3h 9d 4s 4d"]
    lines = ["*** PRE-FLOP *** [6c]", "Bob: raises $49 to $50", "Ann: calls $49", *BOARD]
    lines += [f"Ann: shows [{hands[0]}]", f"Bob: shows [{hands[1]}]", "Ann collected $100 from pot"]
    [history] = read(heads_up("Courchevel Pot Limit", *lines, total=100))
    share = hr.equity(hands, "6c", game="omaha", exact=True).equity[0]
    assert amounts(history, "expected")[0] == pytest.approx(100 * share)


def test_each_run_takes_a_part_of_the_pot(read):
    lines = [
        BOARD[0],
        "*** FIRST TURN *** [6c 7d Th] [Ks]",
        "*** FIRST RIVER *** [6c 7d Th Ks] [2c]",
    ]
    lines += ["*** SECOND TURN *** [6c 7d Th] [3s]", "*** SECOND RIVER *** [6c 7d Th 3s] [2d]"]
    lines += ["Ann: shows [Ah Ad]", "Bob: shows [Kd Kh]", "Ann collected $2 from pot"]
    [history] = read(heads_up(HOLDEM, *lines))
    assert (len(history.boards), amounts(history, "due")) == (2, [1, 1])


def test_dead_blinds_and_the_houses_money_go_to_the_main_pot(read):
    text = GGPOKER.replace(
        "*** HOLE", "Cash Drop to Pot : total $5\nCy: posts small & big blinds $1.50\n*** HOLE"
    )
    text = text.replace("Ann collected $29.40", "Ann collected $34.90").replace("$110", "$115.50")
    [history] = read(text)
    assert amounts(history, "put_in") == [10, 50, 50.5]
    assert amounts(history, "due") == [34.82, 78.48, 0]


@pytest.mark.parametrize("name", ["Bob: folds", "Ann B", "[Ah Kd] (5)", "Seat 9", "Dealt to"])
@pytest.mark.parametrize("text", [POKERSTARS, WINAMAX, PARTYPOKER], ids=["colon", "space", "party"])
def test_a_name_may_hold_anything(read, text, name):
    [history] = read(text.replace("Bob", name))
    assert (history.seats[1].name, amounts(history, "due")) == (name, [29.4, 78.4, 0])


def test_partypoker_tournaments_may_leave_the_blinds_unwritten(read):
    lines = [line for line in PARTYPOKER.split("\n") if " posts " not in line]
    lines[1] = (
        "NL Texas Hold'em Trny:1 Level:1 Blinds(0.50/1) - Friday, March 01, 20:00:00 EST 2024"
    )
    [history] = read("\n".join(lines).replace("$29.40", "30").replace("$78.40", "80"))
    assert (history.currency, amounts(history, "put_in")) == ("chips", [10, 50, 50])


@pytest.mark.parametrize(
    ("ending", "due"),
    [
        ("Bob collected $3 from pot", [0, 3]),
        ("Uncalled bet ($1) returned to Ann\nBob collected $2 from pot", [0, 2]),
    ],
)
def test_a_folded_bet_that_nobody_matched_goes_where_the_site_puts_it(read, ending, due):
    [history] = read(heads_up(HOLDEM, "Ann: bets $1", "Ann: folds", ending, total=due[1]))
    assert amounts(history, "due") == amounts(history, "paid") == due


def test_chat_moves_nothing(read):
    chat = 'Bob said, "Ann: folds"\nCy said, "PokerStars Hand #7: *** SUMMARY ***"\nBob: checks'
    [history] = read(POKERSTARS.replace("Bob: checks", chat))
    assert amounts(history, "due") == [29.4, 78.4, 0]


def test_partypoker_seats_a_player_who_posts_on_arriving(read):
    text = PARTYPOKER.replace(
        "** Dealing down", "Di posts big blind [$1 USD].\nDi folds\n** Dealing down"
    )
    [history] = read(text.replace("$29.40", "$30.40"))
    assert amounts(history, "put_in") == [10, 50, 50, 1]


@pytest.mark.parametrize(
    ("text", "paid", "cash_out"),
    [
        (
            POKERSTARS.replace(
                "Ann collected $29.40 from main pot", "Ann cashed out the hand for $24"
            ),
            0,
            24,
        ),
        (GGPOKER.replace("*** SHOWD", "Ann: Pays Cashout Risk ($4)\n*** SHOWD"), 29.4, -4),
        (NEWER_PARTYPOKER.replace("** Summ", "Ann Cashout Amount is 24\n** Summ"), 0, 24),
    ],
    ids=["PokerStars", "GGPoker", "partypoker"],
)
def test_a_cash_out_is_apart_from_the_pots(read, saved, text, paid, cash_out):
    [history] = read(text)
    assert [amounts(history, name)[0] for name in ("due", "paid", "cash_out")] == [
        29.4,
        paid,
        cash_out,
    ]
    assert run("audit", saved(text)).status == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (POKERSTARS[:700], "cut short"),
        (POKERSTARS.partition("\n")[2], "first line is missing"),
        (SAMPLES["Open Hand History"][:300], "cut short"),
        (POKERSTARS.replace("Ann collected $29", "Ann collected $39"), "does not add up"),
        (POKERSTARS.replace("[Ks Kc]", "[Ks Ah]"), "Ah appears twice"),
        (POKERSTARS.replace("Hold'em", "Pineapple"), "unknown game"),
        (POKERSTARS.replace("Bob: checks", "Hand cancelled"), "cancelled"),
    ],
    ids=lambda value: value[:15],
)
def test_a_bad_hand_has_a_problem_and_the_next_is_read(read, text, cause):
    _, bad, good = read(f"{GGPOKER}{text}\n{WINAMAX}")
    assert cause in bad.problem
    assert bad.problem.startswith(f"{bad.file}:{GGPOKER.count(chr(10)) + 1}: ")
    assert all(seat.due is None for seat in bad.seats)
    assert good.problem is None


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public logs are not beside the repo")
@pytest.mark.parametrize(
    ("site", "settled"),
    [
        ("888", 40),
        ("ggpoker", 15),
        ("ggpoker-long", 195),
        ("ohh", 5),
        ("partypoker", 55),
        ("pokerstars", 92),
        ("winamax", 43),
    ],
)
def test_the_public_logs_settle_and_raise_no_alarm(site, settled):
    """File by file, since they repeat each other's hands. The rest were edited out of shape."""
    result = run("audit", PUBLIC / site)
    assert (result.status, result.out, "not understood" in result.err) == (0, "", False)
    count = 0
    for path in (PUBLIC / site).iterdir():
        with suppress(hr.InputError):
            count += sum(history.problem is None for history in hr.histories(path))
    assert count == settled
