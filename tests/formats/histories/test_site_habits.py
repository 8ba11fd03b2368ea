"""Lines that only one site writes, or writes in a way of its own."""

from decimal import Decimal

import pytest

from tests.formats.histories.samples import GGPOKER, PARTYPOKER, POKERSTARS, WINAMAX, heads_up
from tests.support_cli import run


def column(history, name):
    assert history.problem is None
    return [float(getattr(seat, name)) for seat in history.seats]


def winamax(game, *lines, total):
    seats = "Table: 'Test' 2-max (real money)\nSeat 1: Ann (9€)\nSeat 2: Bob (50€)"
    title = f"Winamax Poker - CashGame - HandId: #1-2-3 - {game} - 2024/03/01 20:00:00 UTC"
    return "\n".join([title, seats, *lines, "*** SUMMARY ***", f"Total pot {total}€ | No rake\n"])


@pytest.mark.parametrize("verb", ["brings in", "bring-in"])
def test_a_winamax_raise_leaves_out_the_bring_in(read, verb):
    [history] = read(
        winamax(
            "7-Card Stud fixed limit (1€/8€/16€)",
            *("*** 3rd STREET ***", f"Ann {verb} 3€", "Bob raises 8€ to 8€"),
            *("Ann raises -2€ to 6€", "Bob calls 1€"),
            *("Ann shows [Ah Ad 2c 5d 7h 9s Jc]", "Bob shows [Kh Kd 2d 5h 7s 9c Jd]"),
            "Ann collected 18€ from pot",
            total=18,
        )
    )
    assert (column(history, "put_in"), column(history, "due")) == ([9, 9], [18, 0])


def test_winamax_has_its_own_words_for_triple_draw(read):
    [history] = read(
        winamax(
            "Lowball27 fixed limit (2€/4€)",
            *("Ann posts small blind 1€", "Bob posts big blind 2€", "Ann calls 1€"),
            *("Dealt to Ann [2h 3d 4c 5s 7h]", "*** FIRST-DRAW ***", "Bob discard 1 card"),
            *("Ann discard 0 card", "Bob shows [2d 3c 4s 5h 6d]", "Ann collected 4€ from pot"),
            total=4,
        )
    )
    assert (history.game.name, column(history, "due")) == ("deuce-to-seven", [4, 0])


@pytest.mark.parametrize("line", ["Hold-up to Pot: total 5€", "Cash Drop to Pot : total $5"])
def test_the_house_may_add_to_the_pot(read, line):
    text = WINAMAX.replace("*** ANTE", f"{line}\n*** ANTE").replace("137.80", "142.80")
    [history] = read(text.replace("29.40", "34.40"))
    assert column(history, "put_in") == [10, 50, 50]
    assert sum(seat.due for seat in history.seats) == Decimal("112.80")


def test_insurance_is_paid_apart_from_the_pot(read):
    lines = [
        "Ann: get an all-in insurance (premium ($0/$2/$0) for ($0/$9/$0) - (Mandatory/Main/Sub))",
        "Ann: pay premium of all-in insurance ($2)",
        "Cy: get main compensation of all-in insurance ($7)",
    ]
    [history] = read(GGPOKER.replace("*** TURN", "\n".join([*lines, "*** TURN"])))
    assert column(history, "cash_out") == [-2, 0, 7]
    assert column(history, "paid") == [29.4, 78.4, 0]


def test_bet_and_muck_may_be_a_raise(read):
    lines = ["Bob: Bet & Muck $2 to $3", "Ann: calls $2", "Bob: Bet & Muck folds"]
    [history] = read(heads_up("Hold'em No Limit", *lines, "Ann collected $6 from pot", total=6))
    assert (column(history, "put_in"), column(history, "due")) == ([3, 3], [6, 0])


def test_the_summary_gives_a_card_that_its_street_left_out(read):
    text = POKERSTARS.replace("[3s]", "[]").replace("[2c 7d 9h 3s] [4c]", "[2c 7d 9h] [4c]")
    [history] = read(text)
    assert column(history, "due") == [29.4, 78.4, 0]
    assert " ".join(map(str, history.boards[0])) == "2c 7d 9h 3s 4c"


@pytest.mark.parametrize("text", [POKERSTARS, WINAMAX, PARTYPOKER])
@pytest.mark.parametrize("name", ["Bob ", "**Bob**", "** B [1]", "Ann folds", "Up to pot 1"])
def test_a_name_may_look_like_any_other_line(read, text, name):
    [history] = read(text.replace("Bob", name))
    assert column(history, "due") == column(history, "paid") == [29.4, 78.4, 0]


@pytest.mark.parametrize("game", ["Double Hold'em", "Limit 5 Card Stud", "Irish Hold'em"])
def test_a_game_that_is_only_named_like_another_is_unknown(read, game):
    [history] = read(PARTYPOKER.replace("Texas Hold'em", game))
    assert "an unknown game" in history.problem


@pytest.mark.parametrize("command", ["audit", "luck"])
def test_a_pattern_that_the_shell_left_is_expanded(saved, tmp_path, command):
    saved(POKERSTARS, "a.txt")
    assert run(command, str(tmp_path / "*.txt")) == run(command, str(tmp_path / "a.txt"))


@pytest.mark.parametrize("text", [POKERSTARS, WINAMAX, PARTYPOKER])
@pytest.mark.parametrize(("plain", "typeset"), [(" ", "\xa0"), (" - ", " – "), ("'", "’")])
def test_a_log_pasted_from_a_page_reads_the_same(read, text, plain, typeset):
    [history] = read(text.replace(plain, typeset))
    assert column(history, "due") == [29.4, 78.4, 0]
    assert len(history.seats[2].cards) == 2


@pytest.mark.parametrize("text", [POKERSTARS, WINAMAX, PARTYPOKER])
def test_a_hand_without_its_first_line_is_counted(read, text):
    lost, whole = read(text.partition("\n")[2] + text)
    assert "its first line is missing" in lost.problem
    assert whole.problem is None


@pytest.mark.parametrize(("trimming", "due"), [("false", [8, 0, 8]), ("true", [6, 0, 10])])
def test_phh_says_whether_a_short_ante_wins_the_whole_of_the_others(read, trimming, due):
    [history] = read(
        f"variant = 'NT'\nante_trimming_status = {trimming}\nantes = [3, 3, 3]\n"
        "blinds_or_straddles = [2, 4, 0]\nstarting_stacks = [2, 7, 7]\n"
        "actions = ['d dh p1 AhAd', 'd dh p2 QsQc', 'd dh p3 KsKc', 'p3 cc',"
        " 'd db 2c7d9h', 'd db 3s', 'd db 4c']\n"
    )
    assert column(history, "due") == due


@pytest.mark.parametrize("name", ["Ann:", "Ann: folds", "Ann: calls"])
def test_a_name_that_looks_like_another_players_line_takes_none_of_them(name, read):
    [plain], [renamed] = read(POKERSTARS), read(POKERSTARS.replace("Cy", name))
    assert [seat[2:] for seat in renamed.seats] == [seat[2:] for seat in plain.seats]
