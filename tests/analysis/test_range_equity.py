"""Equity for ranges of any size, the halves of a pot, and `by_hand`."""

import pickle
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import permutations, product
from math import prod
from random import Random

import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.kernel import native
from tests.support import GAMES, ROOT, Reference

HOLDEM = hr.game("holdem")


def three_cards(**deck):
    return hr.Game("three", hr.Deck(**deck), hr.game("three-card").ranking, hole=3)


def plain_equity(ranges, board, game):
    """Every order of every hand, by the reference. Also the first seat's equity by hand."""
    reference, cards = Reference(game), catalog(game.deck)
    shared = read_cards(game.deck, board)
    totals, by_hand = [0.0] * (len(ranges) + 1), defaultdict(lambda: [0.0, 0.0])
    orders = [
        [
            (name, weight, bytes(order))
            for name, weight in hands.items()
            for order in set(permutations(read_cards(game.deck, name)))
            if reference.ordered or list(order) == sorted(order)
        ]
        for hands in ranges
    ]
    for dealt in product(*orders):
        weight, left = prod(w for _, w, _ in dealt), Counter(cards.supply) - Counter(shared)
        for _, _, hand in dealt:
            if not reference.ordered:
                weight *= len(set(permutations(hand)))
            for card in () if cards.unlimited else hand:
                weight *= max(0, left[card])
                left[card] -= 1
        if weight:
            shares = [*reference.shares([hand for *_, hand in dealt], shared), 1]
            totals = [total + weight * share for total, share in zip(totals, shares, strict=True)]
            by_hand[dealt[0][0]][0] += weight * shares[0]
            by_hand[dealt[0][0]][1] += weight
    means = {name: won / seen for name, (won, seen) in by_hand.items()}
    return [total / totals[-1] for total in totals[:-1]], means


@pytest.mark.parametrize(
    ("texts", "board", "game"),
    [
        (["AAKK, AhAJJ:0.3", "AKQJds, KKQQ:0.5"], "Kh Qd Ts 2h 3h", "omaha"),
        (["AA23ds, AhKh2h3", "A234r:0.2, A255ds"], "4h 5d 8s Kd 9h", "omaha-hi-lo"),
        (["QhAAKK, KhQhAAA", "AsKsQsJs*"], "Ts 9s 2d 2c 7h", "omaha"),
        (["AAK, KKQ:0.3", "AAQ", "AKhQh"], "", three_cards()),
        (["AhAhx, AsAsAs:0.5", "AhKhx"], "", three_cards(ranks="QKA", suits="hs", copies=3)),
        (["AhAx, KKK:0.5", "AKQ"], "", three_cards(ranks="QKA", suits="hs", copies=60)),
        (["AAA, KKQQ:0.4", "AAKK, 9TJQ"], "", "dice"),
        (["99912, 99922:0.3", "99921, 99933"], "", "digits"),
    ],
)
def test_ranges_of_any_size_match_a_plain_enumeration(texts, board, game, kernel_path):
    game = hr.game(game)
    ranges = [hr.Range(text, game=game) for text in texts]
    equity, by_hand = plain_equity(ranges, board, game)
    exact = hr.equity(texts, board, game=game)
    assert (exact.exact, exact.equity) == (True, pytest.approx(equity))
    assert exact.by_hand[0] == pytest.approx(by_hand)
    for trials in (3_000, 300_000):  # too few to join the ranges, and enough
        sampled = hr.equity(ranges, board, trials=trials, seed=1)
        for ours, true, error in zip(sampled.equity, equity, sampled.stderr, strict=True):
            assert abs(ours - true) <= 4.5 * error + 1e-12
    assert sampled.by_hand[0] == pytest.approx(by_hand, abs=0.08)


@pytest.mark.parametrize("name", GAMES)
def test_a_range_of_one_hand_is_that_hand_in_every_game(name):
    game = hr.game(name)
    reference, own, write = Reference(game), game.hole[0], catalog(game.deck).write
    if reference.ordered:
        first, second, board = bytes([1] * own), bytes([2] * own), b""
    else:
        deal = reference.deal(Random(3), 2 * own + max(0, game.board - 1))
        first, second, board = deal[:own], deal[own : 2 * own], deal[2 * own :]
    players = [write(first), write(second)]
    as_ranges = [hr.Range([hand], game=game) for hand in players]
    known, ranged = (hr.equity(given, write(board), game=game) for given in (players, as_ranges))
    assert (ranged.equity, ranged.low) == (pytest.approx(known.equity), pytest.approx(known.low))


@pytest.mark.parametrize(
    ("players", "game"),
    [
        (["15%", "22+:0.3, AK", "Ax", "random", "Kd"], "holdem"),
        (["AAxx", "KKxx:0.5, A2xx", "random"], "omaha-hi-lo"),
        (["99", "88xxx", "7xxxx"], "digits"),
    ],
)
def test_a_seed_holds_for_ranges_on_any_threads_and_path(players, game):
    results = []
    for threads, portable in ((3, True), (1, False), (2, False)):
        native.force_portable(portable)
        results.append(hr.equity(players, trials=150_001, seed=4, threads=threads, game=game))
        assert results[-1].by_hand == results[0].by_hand
    assert results[0] == results[1] == results[2]


def test_by_hand_comes_from_the_very_trials_of_the_answer():
    result = hr.equity(["AhKh:0.5", "QQ+", "random"], trials=10_000)
    assert result.by_hand[0] == {"AhKh": pytest.approx(result.equity[0], abs=1e-12)}


def test_the_halves_add_up_and_match_the_reference():
    game, hands, board = hr.game("omaha-hi-lo"), ["Ah2h3cKd", "As2d9d9c", "QsQc4d5d"], "Qh7h6c8s"
    reference, highs, lows, scoops = Reference(game), Counter(), Counter(), Counter()
    held, shown = [read_cards(game.deck, hand) for hand in hands], read_cards(game.deck, board)
    rivers = list(reference.draws(b"".join(held) + shown, 1))
    for river in rivers:
        low = [reference.signature(hand, shown + river, 1) for hand in held]
        for seat, share in enumerate(reference.shares(held, shown + river)):
            part = 0.5 / low.count(max(low)) if low[seat] == max(low) != (0,) else 0
            lows[seat] += part / len(rivers)
            highs[seat] += (share - part) / len(rivers)
            scoops[seat] += (share == 1) / len(rivers)
    result = hr.equity(hands, board, game=game)
    for ours, true in ((result.high, highs), (result.low, lows), (result.scoop, scoops)):
        assert ours == pytest.approx([true[seat] for seat in range(3)])
    sampled = hr.equity(hands, board, game=game, trials=100_000, seed=1)
    assert sampled.low == pytest.approx(result.low, abs=0.005)
    assert "scoop" in repr(result)


def test_with_no_low_half_the_high_hand_wins_all():
    result = hr.equity(["AA", "KK"], "2c7d9h")
    assert (result.high, result.low, "scoop" in repr(result)) == (result.equity, (0, 0), False)


def test_by_hand_finds_a_combination_in_any_order():
    by_hand = pickle.loads(pickle.dumps(hr.equity(["AKs", "2c7d"], "Qh9h3s").by_hand))
    assert by_hand[0]["KhAh"] == by_hand[0].get("K♥ A♥") == by_hand[0]["AhKh"]
    assert ("2c7d" in by_hand[1], "KhAd" in by_hand[0], "junk" in by_hand[0]) == (1, 0, 0)
    with pytest.raises(KeyError):
        by_hand[0]["KhAd"]
    omaha = hr.equity(["AAKK", "2c3c4d5d"], "Qh9h3s", game="omaha").by_hand
    assert omaha[0]["KsAhKhAs"] == omaha[0]["AsAhKsKh"]


def test_a_known_hand_keeps_its_order_where_that_counts():
    by_hand = hr.equity(["12399", "99321"], game="digits").by_hand[0]
    assert ("12399" in by_hand, "99321" in by_hand) == (True, False)


@pytest.mark.parametrize(
    "text", ["AhKh AsKs", "AhKh;AsKs", "AhKh\nAsKs", "Ah Kh, As Ks", "A♥K♥\tA♠K♠", "[AhKh] [AsKs]"]
)
def test_a_list_of_hands_is_a_range_however_it_is_parted(text):
    assert hr.equity([text, "QQ"], "2c7d9h") == hr.equity(["AhKh,AsKs", "QQ"], "2c7d9h")


def test_a_list_of_omaha_hands_is_a_range_but_a_card_too_many_is_not():
    players = ["AhKhQhJh AsKsQsJs", "2c2d3c3d"]
    assert len(hr.equity(players, "7c8d9h", game="omaha").by_hand[0]) == 2
    for text, game in (("AhKh Qh", "holdem"), ("AhKhQh AsKsQsJs", "omaha")):
        with pytest.raises(hr.DealError, match="a hand has"):
            hr.equity([text, "random"], game=game)


def test_text_takes_the_size_of_the_other_hands_and_a_range_keeps_its_own():
    result = hr.equity(["AAKK", "2c2d3c3d4h"], "7c8d9hTs", game="omaha")
    assert {len(hand) for hand in result.by_hand[0]} == {10}
    with pytest.raises(hr.RangeError, match="player 1: the range has hands of 4 cards"):
        hr.equity([hr.Range("AAKK", game="omaha"), "2c2d3c3d4h"])


def test_text_that_is_neither_cards_nor_a_range_is_both_errors():
    with pytest.raises(hr.CardError, match="'Jz'") as caught:
        hr.equity(["AhKhQhJz", "random"], game="omaha")
    assert isinstance(caught.value, hr.RangeError)


def test_a_mapping_of_weights_is_a_player():
    given = hr.equity([{"AhKh": 0.5, "QQ": 1}, "JJ"], "2c7d9h")
    assert given == hr.equity(["AhKh:0.5, QQ", "JJ"], "2c7d9h")


def test_wide_omaha_ranges_are_sampled_with_no_bias():
    players, board = ["AKxx, AKQx:0.2", "KKQQ, AJT9"], "As 8h 7d 2c 9s"
    exact = hr.equity(players, board, game="omaha", exact=True)
    sampled = hr.equity(players, board, game="omaha", trials=2_000_000, seed=1)
    assert abs(sampled.equity[0] - exact.equity[0]) < 4.5 * sampled.stderr[0] < 0.002


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_six_card_omaha_fits_in_little_memory():
    code = """
import handrank as hr
result = hr.equity(["AAxxxx", "KKxxxx:0.5, QQ"], "2c7d9h", game="omaha", trials=20_000, seed=1)
assert 0.4 < result.equity[0] < 0.7 and len(result.by_hand[0]) > 15_000 and "AAxxxx" in repr(result)
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
    assert int(subprocess.check_output([sys.executable, "-c", code])) < 300_000


def test_released_pickles_load_and_work():
    results, by_hand = pickle.loads((ROOT / "tests/data/released_equity.pickle").read_bytes())
    assert results.pop("range") == hr.Range("TT+, AQs+, AKo:0.5, 7h6h")
    for name, result in results.items():
        for ours, theirs in zip(result.by_hand, by_hand[name], strict=True):
            # The hands of a sampled random player were not kept, and are sampled again.
            again = not result.exact and len(theirs) > 20
            assert ours.keys() == theirs.keys()
            assert again or ours == pytest.approx(theirs)
        assert all(hand[2:] + hand[:2] in result.by_hand[0] for hand in result.by_hand[0])
        assert list(map(sum, zip(result.high, result.low, strict=True))) == pytest.approx(
            result.equity
        )
        assert "equity" in repr(result)
        assert pickle.loads(pickle.dumps(result)) == result
    fresh = hr.equity(["Ah2h3cKd", "QsQc4d5d"], "Qh7h6c", game="omaha-hi-lo")
    assert (results["hi-lo"].equity, results["hi-lo"].low) == (
        pytest.approx(fresh.equity),
        pytest.approx(fresh.low),
    )
    assert results["known"] == hr.equity(["AhKh", "QsQc"], "Qh7h2c")
