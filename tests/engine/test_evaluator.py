import multiprocessing
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.kernel import native
from tests.support import GAMES, EvenRanks

ROYAL, WORST = "Ah Kh Qh Jh Th", "7c 5d 4c 3c 2c"


@pytest.fixture(scope="module")
def ev():
    return hr.Evaluator("holdem")


@pytest.fixture(scope="module")
def rows(ev):
    return ev.deal(1200, 7, seed=1)


@pytest.fixture(scope="module")
def expected(rows):
    return [hr.evaluate(row).score for row in rows.tolist()]


@pytest.mark.parametrize(
    "cards",
    [ROYAL, "AhKhQhJh10h", "[A♥, K♥, Q♥, J♥, 10♥]", ROYAL.split(), (50, 46, 42, 38, 34),
     np.array([50, 46, 42, 38, 34]), [hr.Card(rank, "h") for rank in "AKQJT"]],
)  # fmt: skip
def test_score_takes_cards_in_any_form(ev, cards):
    assert ev.score(cards) == ev.score(cards=cards) == 7462


def test_the_board_may_be_apart_or_among_the_cards(ev):
    assert ev.score("AhKh", "QhJhTh") == ev.score("AhKh", board=[42, 38, 34]) == ev.score(ROYAL)
    with pytest.raises(hr.DealError, match="needs a board"):
        hr.Evaluator("omaha").score("AhKh2c3c QhJhTh4d5d")


@pytest.mark.parametrize(
    ("cards", "why"),
    [([0, 1, 2, 3, 300], "300"), ([0, 1, 2, 3, -1], "-1"), ([0, 1, 2, 3, 3], "2s appears twice"),
     ([0, 1, 2, 3, 4.0], "4.0"), ([0, 5, 2, 3, True], "True"), ([0, 1, 2], "3 cards"),
     ("Ah Kh Qh Jh Tx", "'Tx'"), ([0, 1, 2, 3, 2**70], "card number")],
)  # fmt: skip
def test_score_names_what_is_wrong(ev, cards, why):
    with pytest.raises(hr.HandrankError, match=why):
        ev.score(cards)


@pytest.mark.parametrize("dtype", ["u1", "i1", "<u2", ">i2", "<i4", ">u4", "<i8", ">i8", "u8"])
def test_any_integer_type_and_layout_scores_alike(ev, rows, expected, dtype, kernel_path):
    array = rows.astype(dtype)
    wide = np.zeros((len(rows), 21), dtype)
    wide[:, :7], wide[:, 7::2] = array, array
    for view in (array, np.asfortranarray(array), array[:, ::-1], wide[:, :7], wide[:, 7::2]):
        assert ev.scores(view).tolist() == expected
    assert ev.scores(array[::-1]).tolist() == expected[::-1]
    assert ev.scores(array[:, :2], array[:, 2:]).tolist() == expected


def test_every_length_scores_including_none(ev, rows, expected, kernel_path):
    for count in [*range(70), 511, 512, 513, 545]:
        scores = ev.scores(rows[:count].copy())
        assert (scores.tolist(), scores.dtype) == (expected[:count], np.int16)
    assert ev.scores([]).shape == (0,)
    assert hr.Evaluator("digits").scores(["99999"]).dtype == np.int32


@pytest.mark.parametrize("row", [0, 31, 32, 700, 1199])
@pytest.mark.parametrize(
    ("dtype", "number"),
    [("u1", 52), ("u1", 200), ("i8", 300), ("i1", -1), (">i2", 256), ("u1", None)],
)
def test_the_first_bad_row_is_named(ev, rows, row, dtype, number, kernel_path):
    array = rows.astype(dtype)
    array[[row, -1], 3] = array[[row, -1], 0] if number is None else number
    with pytest.raises(hr.CardError, match=re.escape(f"row {row} {array[row].tolist()}")):
        ev.scores(array)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_refuses_what_its_deck_cannot_deal(name, kernel_path):
    evaluator = hr.Evaluator(name)
    game, own = evaluator.game, evaluator.game.hole[0]
    for number in set(range(256)) - set(catalog(game.deck).card):
        rows = evaluator.deal(100, own + game.board, seed=1)
        rows[40, -1] = number
        with pytest.raises(hr.CardError, match="row 40 "):
            evaluator.scores(rows[:, :own], rows[:, own:])


def test_floats_and_nulls_are_never_converted(ev, rows):
    floats = rows.astype(float)
    with pytest.raises(hr.CardError, match=r"row 0 .*integers"):
        ev.scores(floats)
    floats[9, 2] = np.nan
    for nulls in (
        floats,
        np.ma.masked_array(rows, np.isnan(floats)),
        pd.DataFrame(floats).astype("Int64"),
    ):
        with pytest.raises(hr.CardError, match="row 9 "):
            ev.scores(nulls)


COLUMNS = {
    "list": list,
    "numpy": np.array,
    "lists of cards": lambda texts: [text and text.split() for text in texts],
    "pandas": pd.Series,
    "pandas objects": lambda texts: pd.Series(texts, dtype=object),
    "polars": pl.Series,
    "categorical": lambda texts: pl.Series(texts, dtype=pl.Categorical),
    "arrow": pa.array,
    "large": lambda texts: pa.array(texts, pa.large_string()),
    "views": lambda texts: pa.array(["x", *texts], pa.string_view())[1:],
    "sliced": lambda texts: pa.array([None, "x", "y", *texts, None])[3:-1],
    "chunked": lambda texts: pa.chunked_array([texts[:5], [], texts[5:]], pa.string()),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_text_columns_score_and_name_their_bad_rows(ev, rows, expected, kind):
    texts = [*ev.decode(rows), "AhKhQhJhTh", "[A♥ K♥ Q♥ J♥ 10♥ 2c]"]
    assert ev.scores(COLUMNS[kind](texts)).tolist() == [*expected, 7462, 7462]
    for bad, why in (
        (None, "null"),
        ("Ah Ah Kd Qd Jd", "twice"),
        ("Ah Zz", "Zz"),
        ("Ah Kd", "2 cards"),
    ):
        with pytest.raises(hr.HandrankError, match=f"row 7.*{why}"):
            ev.scores(COLUMNS[kind]([*texts[:7], bad, "oops", *texts[7:]]))


def test_arrow_memory_is_released(ev):
    before = pa.total_allocated_bytes()
    assert ev.scores(pa.chunked_array([[ROYAL] * 1000] * 3)).sum() == 3000 * 7462
    assert pa.total_allocated_bytes() == before


def test_text_past_one_chunk_keeps_its_row_numbers(ev):
    with pytest.raises(hr.CardError, match="row 70000 "):
        ev.scores(pa.array([ROYAL] * 70_000 + ["Ah Ah Kd Qd Jd"]))


def test_there_is_one_board_or_one_for_each_row(ev):
    hands = ["AhKh", "2c2d"]
    expected = [7462, ev.score("2c2d", "QhJhTh")]
    for board in ("QhJhTh", ["Qh", "Jh", "Th"], np.array([42, 38, 34]), ["QhJhTh"] * 2):
        assert ev.scores(hands, board).tolist() == expected
    with pytest.raises(hr.DealError, match="2 rows but 3 boards"):
        ev.scores(hands, ["QhJhTh"] * 3)


def test_winners_are_the_best_active_seats(ev, kernel_path):
    deals = ev.deal(1500, 11, seed=3)
    hands, board = deals[:, :6].reshape(-1, 3, 2).copy(), deals[:, 6:]
    scores = np.stack([ev.scores(hands[:, seat], board) for seat in range(3)], axis=1)
    assert np.array_equal(ev.winners(hands, board), scores == scores.max(axis=1, keepdims=True))
    active = np.random.default_rng(0).random((1500, 3)) < 0.6
    scores *= active
    hands[~active] = 0
    assert np.array_equal(
        ev.winners(hands, board, active=active),
        active & (scores == scores.max(axis=1, keepdims=True)),
    )


@pytest.mark.filterwarnings("error")
def test_active_may_hold_a_list_for_each_row(ev):
    hands, board = [["Ah Ad", "Kh Kd"]] * 2, ["2c 7d 9s Jc 3h"] * 2
    active = pd.Series([[False, True], [True, True]])
    assert ev.winners(hands, board, active=active).tolist() == [[False, True], [True, False]]
    for wrong in ([[True], [True, True]], [[2, 1], [1, 1]], [np.zeros(0), np.zeros(0)]):
        with pytest.raises(hr.DealError, match="active must be booleans"):
            ev.winners(hands, board, active=pd.Series(wrong))


def test_winners_refuse_a_card_in_two_hands_unless_decks_are_separate(ev):
    hands = np.array(
        [[[0, 5, 9, 14, 30], [1, 4, 8, 15, 31]], [[0, 5, 9, 14, 30], [0, 4, 8, 15, 31]]]
    )
    assert hr.Evaluator().winners(hands).all()
    with pytest.raises(hr.CardError, match=r"row 1 .*2c appears twice"):
        hr.Evaluator("stud").winners(hands)


def test_dealing_is_uniform_seeded_and_leaves_out_dead_cards(ev, kernel_path):
    rows = ev.deal(500_000, 7, dead="Ah 2c", seed=5)
    assert rows.dtype == np.uint8
    assert (np.diff(np.sort(rows).astype(int)) > 0).all()
    assert set(np.unique(rows)) == set(range(52)) - {0, 50}
    for first, second in ((0, 1), (0, 6), (5, 6)):
        counts = np.bincount(rows[:, first].astype(int) * 52 + rows[:, second])
        counts, cells = counts[counts > 0], 50 * 49
        assert len(counts) == cells
        assert (
            abs(((counts - counts.mean()) ** 2 / counts.mean()).sum() - cells)
            < 5 * (2 * cells) ** 0.5
        )
    native.force_portable(kernel_path != "portable")
    assert np.array_equal(rows, ev.deal(500_000, 7, dead="Ah 2c", seed=5))
    assert not np.array_equal(ev.deal(9, 7), ev.deal(9, 7))


def test_a_large_shoe_deals_no_more_copies_than_it_has():
    shoe = hr.Evaluator(hr.Game("shoe", hr.Deck(copies=6), hr.game("standard").ranking))
    assert all(np.bincount(row).tolist() == [6] * 52 for row in shoe.deal(20, 312, seed=1))


def test_categories_descriptions_and_text_follow_the_scores(ev, rows):
    scores = ev.scores([ROYAL, WORST])
    assert [ev.category_names[index] for index in ev.categories(scores)] == [
        "royal flush",
        "high card",
    ]
    assert ev.describe(scores[1]) == "high card, seven"
    assert np.array_equal(ev.encode(ev.decode(rows)), rows)
    assert ev.decode(ev.encode("AH 10d")) == "Ah Td"
    for call, argument in (
        (ev.describe, 0),
        (ev.categories, [1, 7463]),
        (ev.encode, ["AhAh"]),
        (ev.decode, [[1, 300]]),
    ):
        with pytest.raises(hr.HandrankError):
            call(argument)


def test_the_low_half_scores_0_for_no_low(ev):
    low = hr.Evaluator("stud-hi-lo").low
    assert low.scores(["Ah2c3d4s5h", "8h7c6d5s4h", "9h2c3d4s5h"]).tolist() == [56, 1, 0]
    assert low.category_names[low.categories([0])[0]] == low.describe(0) == "no low"
    assert pickle.loads(pickle.dumps(low)).score("Ah2c3d4s5h") == 56
    assert ev.low is None


def test_an_evaluator_is_immutable_and_pickles_as_its_rules():
    game = hr.game("digits").with_category(hr.Category("even", EvenRanks()), above="one pair")
    evaluator = hr.Evaluator(game)
    data = pickle.dumps(evaluator)
    assert len(data) < 2000
    assert pickle.loads(data) == evaluator
    assert pickle.loads(data).score("24682") == evaluator.score("24682")
    with pytest.raises(AttributeError):
        evaluator.game = None


def test_threads_share_an_evaluator_and_never_change_the_answer(ev):
    rows = ev.deal(300_000, 7, seed=2)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda threads: ev.scores(rows, threads=threads), [1, 2, 3, 8]))
    assert all(np.array_equal(result, results[0]) for result in results)


@pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork"
)
def test_an_evaluator_works_after_a_fork():
    script = """
import os, handrank
ev = handrank.Evaluator(); rows = ev.deal(300_000, 5); total = ev.scores(rows, threads=2).sum()
if os.fork() == 0: os._exit(int(ev.scores(rows, threads=2).sum() != total))
print(os.wait()[1])"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60).strip() == b"0"


def test_scores_fill_and_return_the_array_given(ev, rows, expected, kernel_path):
    count = len(rows)
    unaligned = np.zeros(2 * count + 1, np.uint8)[1:].view(np.int16)
    for out in (np.zeros(count, np.int16), np.zeros((count, 3), np.int16)[::-1, 1], unaligned):
        for hands in (rows, ev.decode(rows)):
            out[:] = 0
            assert ev.scores(hands, out=out) is out
            assert out.tolist() == expected


def test_scores_may_be_written_over_the_cards(ev, rows, expected):
    cards = rows.astype(np.int16)
    assert ev.scores(cards, out=cards.reshape(-1)[-len(rows) :]).tolist() == expected


@pytest.mark.parametrize(
    ("out", "why"),
    [([0, 0], "NumPy array of int16"), (np.zeros(2, np.int32), "not of int32"),
     (np.zeros(2, ">i2"), "not of >i2"), (np.zeros(3, np.int16), r"shape \(3,\)"),
     (np.zeros((2, 1), np.int16), r"\(2, 1\)"), (np.frombuffer(bytes(4), np.int16), "read-only")],
)  # fmt: skip
def test_an_array_that_cannot_take_the_scores_is_refused(ev, out, why):
    with pytest.raises(hr.DealError, match=why):
        ev.scores([ROYAL, WORST], out=out)


LIST_COLUMNS = {
    "arrow": pa.array,
    "fixed size": lambda rows: pa.array(rows, pa.list_(pa.uint8(), 7)),
    "chunked": lambda rows: pa.chunked_array([rows[:3], rows[3:]]),
    "polars": pl.Series,
    "polars array": lambda rows: pl.Series(rows, dtype=pl.Array(pl.UInt8, 7)),
    "pandas": lambda rows: pa.array(rows).to_pandas(),
    "pandas arrow": lambda rows: pd.Series(rows, dtype=pd.ArrowDtype(pa.list_(pa.int64()))),
}


@pytest.mark.parametrize("kind", LIST_COLUMNS)
def test_a_null_in_a_list_column_is_blamed_on_its_own_row(ev, rows, expected, kind):
    lists = rows[:9].tolist()
    assert ev.scores(LIST_COLUMNS[kind](lists)).tolist() == expected[:9]
    for bad in (None, [0, 1, 2, None, 4, 5, 6]):
        with pytest.raises(hr.CardError, match=r"row 6\b.*(null|None)"):
            ev.scores(LIST_COLUMNS[kind]([*lists[:6], bad, *lists[7:]]))


SEATS = {"a": [None, "2c2d"], "b": ["AhKh", None], "c": ["QsQc", "3c3d"]}
NUMBERS = [[[None, None], [50, 46], [43, 40]], [[0, 1], [None, None], [4, 5]]]
WITH_NULLS = {
    "text": list(zip(*SEATS.values(), strict=True)),
    "other text": np.array([["fold", "AhKh", "QsQc"], ["2c2d", "", "3c3d"]]),
    "pandas": pd.DataFrame(SEATS),
    "pandas strings": pd.DataFrame(SEATS, dtype="string"),
    "polars": pl.DataFrame(SEATS),
    "arrow": pa.table(SEATS),
    "arrow lists of text": pa.array(zip(*SEATS.values(), strict=True)),
    "arrow lists of numbers": pa.array(NUMBERS),
    "arrow columns of lists": pa.table(dict(zip("abc", zip(*NUMBERS, strict=True), strict=True))),
    "null cards": NUMBERS,
    "null hands": [[None if None in hand else hand for hand in deal] for deal in NUMBERS],
    "nan": np.array(NUMBERS, float),
    "masked": np.ma.masked_equal(np.nan_to_num(np.array(NUMBERS, float), nan=-1).astype(int), -1),
}


@pytest.mark.parametrize("kind", WITH_NULLS)
def test_only_an_inactive_seat_may_hold_a_null(ev, kind):
    hands, board = WITH_NULLS[kind], "Jh Th 9h 7c 6d"
    won = ev.winners(hands, board, active=[[False, True, True], [True, False, True]])
    assert won.tolist() == [[False, True, False], [False, False, True]]
    assert not ev.winners(hands, board, active=False).any()
    with pytest.raises(hr.HandrankError, match=r"row 1\b"):
        ev.winners(hands, board, active=[[False, True, True], [True, True, True]])


def test_a_short_arrow_column_of_boards_is_read_as_a_long_one_is(ev):
    hands, board = ["Ah Ad", "Kh Kd"], "2c 7d 9s Jc 3h"
    coded = pa.DictionaryArray.from_arrays(pa.array([1]), pa.array([None, board]))
    expected = ev.scores(hands, board).tolist()
    assert ev.scores(hands, pa.chunked_array([coded, coded])).tolist() == expected
    damaged = pa.array([board.encode(), b"2c 7d 9s Jc \xff"]).view(pa.string())
    with pytest.raises(hr.CardError, match="row 1"):
        ev.scores(hands, damaged)


def test_no_deals_have_no_winners_whatever_their_type(ev):
    hands, active = np.empty((0, 3, 2), object), np.empty((0, 3), object)
    assert ev.winners(hands, "2c 7d 9s Jc 3h").shape == (0, 3)
    assert ev.winners(hands, "2c 7d 9s Jc 3h", active=active).shape == (0, 3)
