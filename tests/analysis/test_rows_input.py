"""What `equities` and `strengths` take, and what they refuse."""

import _thread
import threading

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import handrank as hr
from handrank.engine.batches.hands import CHUNK

HOLDEM = hr.Evaluator("holdem")
FIRST, SECOND = ["AhKh", "7c 7d", "As2s", "TdJd"], ["QsQc", "AdKd", "KhKd", "2c2h"]
BOARDS = ["Qh Jh 2c", "", "2d3d4d5d", "9d 8d 2s Ac Ad"]
DEALS = list(zip(FIRST, SECOND, strict=True))


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series, pa.array])
def test_rows_of_a_column_may_be_on_different_streets(column):
    expected = [hr.strengths([hand], board)[0] for hand, board in zip(FIRST, BOARDS, strict=True)]
    assert hr.strengths(column(FIRST), column(BOARDS)).tolist() == expected


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table, lambda _: np.array(DEALS)])
def test_a_table_has_a_column_for_each_seat(table):
    expected = [hr.equity(*row).equity for row in zip(DEALS, BOARDS, strict=True)]
    found = hr.equities(table({"first": FIRST, "second": SECOND}), BOARDS)
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_hands_of_one_column_may_differ_in_size():
    deals = [["AhKh2c3c", "QsQc9d8d"], ["AhKh2c3c7s", "QsQc9d8d7d"], ["AhKh2c", "QsQc9d8d"]]
    expected = [hr.equity(deal, "Jh Th 4s", game="omaha").equity for deal in deals]
    np.testing.assert_allclose(hr.equities(deals, "Jh Th 4s", game="omaha"), expected, atol=1e-12)


def test_inactive_seats_are_not_looked_at():
    active = [[True, False, True], [False, True, False], [False] * 3]
    expected = [[*np.insert(hr.equity(["AhKh", "QsQc"]).equity, 1, 0)], [0, 1, 0], [0, 0, 0]]
    text = [["AhKh", "AhKh", "QsQc"], [None, "2c 2d", "nonsense"], ["", None, "Ah"]]
    numbers = np.full((3, 3, 2), -1)
    numbers[0, ::2], numbers[1, 1] = HOLDEM.encode(["AhKh", "QsQc"]), [0, 1]
    for hands in (text, pd.DataFrame(text), numbers, np.where(numbers < 0, np.nan, numbers)):
        np.testing.assert_allclose(hr.equities(hands, active=active), expected, atol=1e-12)


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("null", [None, np.nan])
def test_a_seat_may_be_empty_in_every_row(table, null):
    hands = table({"first": FIRST, "second": SECOND, "third": [null] * 4})
    found = hr.equities(hands, BOARDS, active=[True, True, False])
    assert found[:, :2].tolist() == hr.equities(DEALS, BOARDS).tolist()
    with pytest.raises(hr.CardError, match=r"row 0 .*seat 2: is null"):
        hr.equities(hands, BOARDS)


def test_no_rows_give_no_answers():
    assert hr.strengths([]).shape == (0,)
    assert hr.equities(np.empty((0, 3, 2), int)).shape == (0, 3)


def test_answers_do_not_depend_on_where_a_row_stands():
    rows = HOLDEM.deal(2 * CHUNK + 5, 7, seed=1)
    for cards, boards in ((rows[:, :2], rows[:, 2:]), (rows[:, :2] % 4 + [0, 4], rows[:, :0])):
        found = hr.strengths(cards, boards, threads=2)
        assert np.array_equal(found[::-9], hr.strengths(cards[::-9], boards[::-9], threads=1))


@pytest.mark.parametrize(
    ("hand", "board", "message"),
    [
        ("AhAh", "", "Ah"),
        ("AhKh", "Ah 2c 3c", "in the hand and the board"),
        ("AhKx", "", "the hand: .*Kx"),
        (None, "", "the hand: is null"),
        ("", "", "has no cards"),
        ("AhKh", None, "the board: is null"),
        ("AhKhQh", "", "3 cards, but holdem deals 2"),
        ("AhKh", "2c3c4c5c6c7c", "the board has 6 cards"),
    ],
)
def test_the_first_bad_row_is_named(hand, board, message):
    with pytest.raises(hr.HandrankError, match=f"row 1.*{message}"):
        hr.strengths(["2d2h", hand, "??"], ["3d4d5d", board, "3d3d"])


@pytest.mark.parametrize("number", [-1, 52, 255, 256 + 7, np.uint8(255), np.int8(-1)])
def test_a_number_that_is_no_card_is_named(number):
    rows = HOLDEM.deal(CHUNK + 9, 9, seed=1).astype(type(number))
    for place in (1, 8):
        bad = rows.copy()
        bad[CHUNK + 3, place] = number
        with pytest.raises(hr.CardError, match=f"row {CHUNK + 3} "):
            hr.equities(bad[:, :4].reshape(-1, 2, 2), bad[:, 4:])


def test_deals_that_one_deck_or_table_cannot_hold_are_refused():
    with pytest.raises(hr.CardError, match=r"row 0 .*in seat 0 and seat 1"):
        hr.equities([["AhKh", "AhQd"]])
    with pytest.raises(hr.DealError, match=r"row 0 .*up to 10 players, not 11"):
        hr.equities(np.arange(22).reshape(1, 11, 2))
    with pytest.raises(hr.DealError, match="give the board apart"):
        hr.strengths(HOLDEM.deal(3, 7))
    with pytest.raises(hr.RangeError, match="against: "):
        hr.strengths(["AhKh"], against="QQ+, zz")


def test_work_past_the_limit_is_refused_with_trials_suggested():
    hands = hr.Evaluator("omaha").deal(100_000, 6, seed=1)
    with pytest.raises(hr.LimitError, match="by giving trials"):
        hr.strengths(hands, game="omaha")
    with pytest.raises(hr.LimitError, match="fewer trials"):
        hr.strengths(hands, game="omaha", trials=10**12)


@pytest.mark.parametrize("options", [{}, {"trials": 10**10}, {"against": "AAxx"}])
def test_ctrl_c_stops_every_thread(options):
    hands = hr.Evaluator("omaha").deal(200, 4, seed=1)
    hr.strengths(hands[:1], game="omaha", trials=1)
    timer = threading.Timer(0.4, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        hr.strengths(hands, game="omaha", threads=2, **options)
    timer.join()


def test_a_null_is_refused_with_the_way_to_mean_no_cards():
    with pytest.raises(hr.CardError, match=r"row 1 .*seat 1: is null; .* false in active"):
        hr.equities([["AhKh", "QsQc"], ["AhKh", None]], BOARDS[0])
    with pytest.raises(hr.CardError, match=r'row 1 .*the board: is null; give ""'):
        hr.strengths(FIRST[:2], pd.Series([BOARDS[0], np.nan]))
    with pytest.raises(hr.CardError, match="the boards: row 0: is null"):
        hr.strengths(FIRST[:2], pd.Series([np.nan, np.nan]))


def test_a_board_for_all_rows_is_not_shown_as_card_numbers():
    with pytest.raises(hr.CardError, match=r"^row 1 'QhQd': Qh appears twice"):
        hr.strengths(["AhKh", "QhQd"], "Qh Jh 2c")


@pytest.mark.parametrize("call", [hr.equities, HOLDEM.winners])
@pytest.mark.parametrize("table", [list, pd.Series, pa.array])
def test_a_deal_with_another_number_of_players_is_named(call, table):
    deals = table([["AhKh", "QsQc"], ["AhKh", "QsQc"], ["AhKh", "QsQc", "3d3c"]])
    with pytest.raises(hr.DealError, match="row 2 has 3 players, and row 0 has 2"):
        call(deals, BOARDS[0])


def test_what_is_no_table_of_hands_is_refused_with_the_cause():
    with pytest.raises(hr.DealError, match="a column for each player"):
        hr.equities(pd.Series(FIRST))
    with pytest.raises(hr.DealError, match="collect it first"):
        hr.equities(pl.LazyFrame({"hero": FIRST, "villain": SECOND}))


@pytest.mark.parametrize("board", [None, "Qh Jh 2x"])
def test_a_bad_board_in_a_column_of_one_is_named(board):
    with pytest.raises(hr.CardError, match=r"^the board: "):
        hr.strengths(FIRST, pa.array([board], pa.string()))
