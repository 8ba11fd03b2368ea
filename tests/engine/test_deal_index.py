import pickle
from collections import Counter, defaultdict
from dataclasses import replace
from functools import reduce
from hashlib import blake2b
from itertools import permutations
from math import comb
from operator import or_

import numpy as np
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from tests.small_games import SMALL, hands_left, reference_of

SIZES = {
    (2,): 169,
    (3,): 1_755,
    (5,): 134_459,
    (2, 3): 1_286_792,
    (2, 4): 13_960_050,
    (2, 5): 123_156_254,
    (2, 3, 1, 1): 2_428_287_420,
}
# The suits that may be swapped, worked out by hand.
ALIKE = {
    "plain": ["dhs"],
    "red": ["cs", "dh"],
    "jokers": ["dhs"],
    "wild": ["dhs"],
    "copies": ["hs"],
    "uneven": ["dh", "s"],
}


def every_deal(reference, groups, gone=b""):
    if not groups:
        return Counter({(): 1})
    return Counter(
        {
            (hand, *rest): ways * more
            for hand, ways in hands_left(reference, gone, groups[0]).items()
            for rest, more in every_deal(reference, groups[1:], gone + hand).items()
        }
    )


def renamings(deck, alike):
    cards, suits = catalog(deck), "".join(alike)
    numbers = {str(card): number for number, card in cards.card.items()}
    for order in permutations(suits):
        new = dict(zip(suits, order, strict=True))
        if all(new[suit] in group for group in alike for suit in group):
            yield {
                number: numbers[card.rank + new[card.suit]] if card.suit in new else number
                for number, card in cards.card.items()
            }


@pytest.mark.parametrize("groups", [[1], [5], [2, 2], [1, 2, 1]], ids=str)
@pytest.mark.parametrize("name", ALIKE)
def test_deals_share_a_number_exactly_when_they_differ_by_alike_suits(name, groups):
    game = SMALL[name]
    index, deals = hr.DealIndex(groups, game=game), every_deal(reference_of(name), groups)
    allowed = list(renamings(game.deck, ALIKE[name]))
    numbers = index.index([[card for group in deal for card in group[::-1]] for deal in deals])
    found, ways = defaultdict(set), Counter()
    for (deal, count), number in zip(deals.items(), numbers.tolist(), strict=True):
        least = min(tuple(bytes(sorted(map(to.get, group))) for group in deal) for to in allowed)
        found[least].add(number)
        ways[number] += count
    assert sorted(map(tuple, found.values())) == [(number,) for number in range(index.size)]
    every = np.arange(index.size)
    assert index.ways(every).tolist() == [ways[number] for number in every]
    assert (index.index(index.cards(every)) == every).all()


@pytest.mark.parametrize("groups", SIZES, ids=str)
def test_the_sizes_are_the_published_ones_and_classes_come_back(groups):
    index = hr.DealIndex(groups, game="holdem")
    assert index.size == SIZES[groups]
    whole = index.size < 2_000_000
    numbers = np.arange(0, index.size, 1 if whole else index.size // 100_000)
    assert (index.index(index.cards(numbers)) == numbers).all()
    if whole:
        assert index.ways(numbers).sum() == comb(52, groups[0]) * comb(50, sum(groups[1:]))


@pytest.mark.slow
def test_every_class_of_the_turn_comes_back():
    index, total = hr.DealIndex([2, 4], game="holdem"), 0
    for numbers in np.array_split(np.arange(index.size), 14):
        assert (index.index(index.cards(numbers)) == numbers).all()
        total += index.ways(numbers).sum()
    assert total == comb(52, 2) * comb(50, 4)


WIDE = replace(hr.game("standard"), deck=hr.Deck("23456789TJQKA", copies=2, jokers=2))


@pytest.mark.parametrize(
    ("game", "groups", "text", "number", "digest"),
    [
        ("holdem", [2], "AhKh", 77, "b3eadb40f333"),
        ("holdem", [2, 3], "AhKh Qh7d2c", 808_199, "92fc8f3e66d0"),
        ("holdem", [2, 5], "AhKh Qh7d2c9s9h", 92_116_942, "7d11870a9b62"),
        ("holdem", [2, 3, 1, 1], "AhKh Qh7d2c 9s 9h", 1_849_039_727, "f348bf09936e"),
        ("omaha", [4, 5], "AhKhAsKs Qh7d2c9s9h", 14_864_966_482, "4ca68630e79d"),
        ("short-deck", [2, 4], "AhKh Qh7d6c9s", 1_216_667, "60a2ab2e0131"),
        (WIDE, [5, 2], "AhAhXxQh7d Xx7d", 8_191_805, "c6393de4f495"),
    ],
)
def test_numbers_never_change_since_users_store_them(game, groups, text, number, digest):
    index = hr.DealIndex(groups, game=game)
    assert index.index([text]).tolist() == [number]
    numbers = np.arange(0, index.size, index.size // 5000 + 1)
    cards = index.cards(numbers)
    assert (index.index(cards) == numbers).all()
    assert blake2b(cards.tobytes(), digest_size=6).hexdigest() == digest


@pytest.mark.parametrize("rows", [1, 31, 32, 33, 257])
def test_a_number_does_not_depend_on_the_rows_beside_it(rows, kernel_path):
    """The kernel takes 32 rows at a time."""
    index = hr.DealIndex([5, 2], game=WIDE)
    numbers = np.random.default_rng(rows).integers(0, index.size, rows)
    cards = index.cards(numbers)
    assert cards.tolist() == [index.cards(number).tolist() for number in numbers]
    assert index.index(cards).tolist() == numbers.tolist()


@pytest.mark.parametrize("row", [0, 31, 32, 8191, 8192, 65_536])
@pytest.mark.parametrize(
    "bad", [[0, 0, 0, 1], [0, 1, 0, 0], [0, 1, 2, 255], [200, 0, 4, 8]], ids=str
)
def test_the_first_bad_row_is_named_wherever_it_lies(row, bad, kernel_path):
    """The deck has two of each card, so a third is bad, in the same group or in another."""
    index = hr.DealIndex([3, 1], game=WIDE)
    cards, numbers = np.tile(np.uint8([0, 0, 1, 1]), (65_540, 1)), np.zeros(65_540, int)
    cards[[row, -1]], numbers[[row, -1]] = bad, index.size
    for call, given in ((index.index, cards), (index.cards, numbers), (index.ways, numbers)):
        with pytest.raises(hr.HandrankError, match=rf"^row {row}\b"):
            call(given, threads=2)


@pytest.mark.parametrize(("sides", "size"), [(["hd", "cs"], 26), (["h", "d"], 39), ("cdhs", 52)])
def test_each_side_of_an_either_tells_its_suits_from_the_rest(sides, size):
    """Stored numbers depend on this, so a cleverer compiler must not find more suits alike."""
    either = reduce(or_, (hr.InSuits(*suits) for suits in sides))
    ranking = hr.Ranking([hr.Category("flush", either), hr.Category("high card")], size=3)
    game = hr.Game(name="sides", deck=hr.Deck(), ranking=ranking)
    assert hr.DealIndex([1], game=game).size == size


def test_a_low_half_can_tell_suits_apart():
    game = SMALL["hi-lo"]
    by_suit = replace(game, low=replace(game.low, suit_order=list("shd")))
    assert (hr.DealIndex([1], game=game).size, hr.DealIndex([1], game=by_suit).size) == (4, 12)


def test_an_index_is_immutable_and_pickles_as_its_groups():
    index = hr.DealIndex([2, 3], game="short-deck")
    again = pickle.loads(pickle.dumps(index))
    assert (again, again.size, repr(again)) == (index, index.size, repr(index))
    with pytest.raises(AttributeError):
        index.size = 1
    assert index.index(np.empty((0, 5), int)).shape == (0,)
    assert (index.cards([]).shape, index.cards(7).shape) == ((0, 5), (5,))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda x: x.index([[0, 1], [5, 5]]), "row 1 .* twice"),
        (lambda x: x.index(np.array([[0, 1], [0, 257]])), "row 1 .*257 is not a card"),
        (lambda x: x.index(np.array([[0, -256]])), "row 0 .*-256"),
        (lambda x: x.index(["AhKh", "AhKhQh"]), "row 1 .* has 3 cards"),
        (lambda x: x.index([[0, 1, 2]]), "row 0 .* has 3 cards"),
        (lambda x: x.cards([0, 169]), r"row 1: 169 is not .* \(0 to 168\)"),
        (lambda x: x.ways([-1]), "row 0: -1 is not"),
        (lambda x: x.cards([0.5]), "must be 64-bit integers"),
        (lambda _: hr.DealIndex([]), "groups: must list"),
        (lambda _: hr.DealIndex([2, 0]), "groups"),
        (lambda _: hr.DealIndex([30, 30]), "52"),
        (lambda _: hr.DealIndex([13, 13]), r"about 2\.1e\+20 classes"),
        (lambda _: hr.DealIndex([1] * 20), "too many or too large"),
        (lambda _: hr.DealIndex([2], game="dice"), "finite deck"),
        (lambda _: hr.DealIndex([2], game="digits"), "ties by position"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(hr.HandrankError, match=words):
        call(hr.DealIndex([2], game="holdem"))
