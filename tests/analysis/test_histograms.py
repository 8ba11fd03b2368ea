"""`histograms` and `strengths(power=)`, by a sweep and row by row, against brute force."""

import runpy
from dataclasses import replace
from fractions import Fraction
from math import inf
from random import Random

import numpy as np
import pytest

import handrank as hr
from handrank.analysis.equity.methods import RowQuestion
from handrank.cards.deck import catalog
from tests.small_games import SMALL, hands_left, reference_of
from tests.support import ROOT

HOLDEM = hr.Evaluator("holdem")
BINS = 7


@pytest.fixture(params=["swept", "singly"])
def route(request, monkeypatch):
    plan, swept = RowQuestion.plan, request.param == "swept"

    def forced(question, hands, board):
        may = swept and question._may_sweep(hands)
        return plan(question, hands, board)._replace(sweep_work=0 if may else inf)

    monkeypatch.setattr(RowQuestion, "plan", forced)


def plain_results(name, hand, board, weights):
    """The equity, the mean cube and the histogram."""
    reference, game = reference_of(name), SMALL[name]
    finishes = []
    for rest, ways in hands_left(reference, hand + board, game.board - len(board)).items():
        won = met = 0
        for other, count in hands_left(reference, hand + board + rest, len(hand)).items():
            if weight := count * Fraction(weights.get(other, 0)):
                won += weight * reference.shares([hand, other], board + rest)[0]
                met += weight
        if met:
            finishes.append((ways, won, met))
    if not finishes:
        return [np.nan] * (2 + BINS)
    total, spread = sum(ways for ways, _, _ in finishes), np.zeros(BINS)
    for ways, won, met in finishes:
        spread[min(BINS - 1, int(float(won / met) * BINS))] += ways / total
    equity = sum(w * won for w, won, _ in finishes) / sum(w * met for w, _, met in finishes)
    cube = sum(ways * float(won / met) ** 3 for ways, won, met in finishes) / total
    return [float(equity), cube, *spread]


@pytest.mark.parametrize("against", ["any", "by ranks", "tiny", "one hand"])
@pytest.mark.parametrize("name", SMALL)
def test_every_reading_matches_brute_force(name, against, route):
    random, game, reference = Random(f"{name} {against}"), SMALL[name], reference_of(name)
    own, write = game.hole[0], catalog(game.deck).write
    every = list(hands_left(reference, b"", own))
    weights = {
        "any": dict.fromkeys(every, 1),
        "by ranks": {hand: 0.5 ** (hand[0] // 4 % 3) for hand in every},
        "tiny": {
            hand: 1 if every[-1][-1] in hand else random.choice([1, 3]) * 2.0**-990
            for hand in every
        },
        "one hand": {every[-1]: 1},
    }[against]
    given = "random" if against == "any" else {write(hand): w for hand, w in weights.items()}
    deals = [reference.deal(random, own + row % 3) for row in range(9)]
    rows = [(bytes(sorted(deal[:own])), deal[own:]) for deal in deals]
    hands, boards = ([write(cards) for cards in column] for column in zip(*rows, strict=True))
    options = {"against": given, "game": game}
    found = np.column_stack(
        [
            hr.strengths(hands, boards, **options),
            hr.strengths(hands, boards, power=3, **options),
            hr.histograms(hands, boards, bins=BINS, **options),
        ]
    )
    expected = np.array([plain_results(name, hand, board, weights) for hand, board in rows])
    np.testing.assert_allclose(found[:, :2], expected[:, :2], atol=1e-10)
    np.testing.assert_allclose(found[:, 2:], expected[:, 2:], atol=1e-6)


@pytest.mark.parametrize("against", ["random", "TT+, AQs+, Ah5h:0.5"])
def test_a_histogram_counts_the_strengths_of_the_rivers(against, route, kernel_path):
    rows = np.array([[50, 46, 42, 22, 1], [48, 44, 40, 20, 3], [5, 9, 43, 23, 0]], np.uint8)
    found = hr.histograms(rows[:, :2], rows[:, 2:], against=against, threads=2)
    assert (found.shape, found.dtype) == ((3, 50), np.float32)
    for row, spread in zip(rows, found, strict=True):
        rests = HOLDEM.combinations[~np.isin(HOLDEM.combinations, row).any(axis=1)]
        rivers = np.hstack([np.tile(row, (len(rests), 1)), rests])
        final = hr.strengths(rivers[:, :2], rivers[:, 2:], against=against)
        counts = np.bincount(np.minimum(49, (final * 50).astype(int)), minlength=50)
        np.testing.assert_allclose(spread, counts / len(rests), atol=1e-7)


def test_rows_past_one_chunk_share_their_sweeps():
    rows = np.tile(HOLDEM.deal(3, 4, seed=1), (25_000, 1))
    hands = HOLDEM.deal(len(rows), 2, dead=np.unique(rows).tolist(), seed=2)
    found = hr.strengths(hands, rows, power=2)
    assert found[::9973] == pytest.approx(hr.strengths(hands[::9973], rows[::9973], power=2))
    hands[70_000] = rows[70_000, :2]
    with pytest.raises(hr.CardError, match="row 70000"):
        hr.strengths(hands, rows, power=2)


def test_sampled_boards_come_near_the_exact_power():
    exact = hr.strengths(["7h6h"], "Kh8h2c", power=2)
    sampled = hr.strengths(["7h6h"], "Kh8h2c", power=2, trials=20_000, seed=1)
    assert 0 < abs(sampled - exact) < 0.01


def test_a_partial_hand_and_ties_by_position_are_read_board_by_board():
    plain = SMALL["plain"]
    game = replace(plain, ranking=replace(plain.ranking, ties="left-to-right"), board=1)
    rests = [str(card) for card in game.deck.cards if str(card) != "As"]
    finals = hr.strengths(["As"] * len(rests), rests, game=game)
    assert hr.strengths(["As"], power=2, game=game) == pytest.approx(np.mean(finals**2))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hr.histograms(["AhKh"], bins=0), "bins"),
        (lambda: hr.strengths(["AhKh"], power=0), "power"),
        (lambda: hr.strengths(["AhKh"], power="2"), "power"),
        (lambda: hr.strengths(["AhKh"], power=np.nan), "power"),
        (lambda: hr.strengths(["AhKh"], power=10**400), "power"),
        (lambda: hr.histograms(["AhKh", "AhAh"], "2c3c4c"), "row 1"),
        (lambda: hr.histograms(HOLDEM.deal(20_000, 6, seed=1), game="omaha-hi-lo"), "hours"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(hr.HandrankError, match=words):
        call()


@pytest.mark.parametrize("shown", [3, 4, 5])
def test_the_abstraction_example_gives_each_class_its_features(shown):
    example = runpy.run_path(str(ROOT / "examples" / "abstraction.py"))
    boards = [board for part in example["parts"]() if part.shown == shown for board in part.boards]
    assert boards == list(range(hr.DealIndex([shown]).size))
    found = example["features"](example["Part"](shown, range(700, 702)))
    assert len(set(found["number"])) == len(found["number"])
    cards = hr.DealIndex([2, shown]).cards(found["number"][::100])
    rows = cards[:, :2], cards[:, 2:]
    assert found["strength"][::100] == pytest.approx(hr.strengths(*rows))
    best = hr.strengths(*rows, against="12.5%")
    assert found["against_ranges"][::100, 0] == pytest.approx(best, abs=1e-6)
    if shown < 5:
        assert found["histogram"][::100] == pytest.approx(hr.histograms(*rows))
