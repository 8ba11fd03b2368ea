"""`hold_values`, and pays that a function gives, against dealing every draw."""

import pickle
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from tests.analysis.test_draws import PlainDraws, small_game
from tests.random_rules import KEYS, random_game, varied_game

pytestmark = pytest.mark.filterwarnings("ignore:the pattern of the category")

YAHTZEE = hr.game("dice").with_rules(deck={"ranks": range(1, 7)}, deal={"draws": 2})


def pips(hand):
    return sum(int(card.rank) for card in hand.cards)


def uneven(signature, scale=1):
    return Fraction(hash(signature) % 7, 3) * scale


class PaidBySignature(PlainDraws):
    def __init__(self, game, scale):
        self.scale = scale
        super().__init__(replace(game, pays={}))

    def worth(self, signature):
        return uneven(signature, self.scale)


def drawn_game(seed, with_pays):
    random, key = Random(seed), [None, *KEYS][seed % (len(KEYS) + 1)]
    make = (lambda random: varied_game(random, key)) if key else random_game
    return random, small_game(random, make, with_pays)


def check_values(plain, random, pays=None):
    game, size = plain.game, plain.size
    hands = [plain.reference.deal(random, size) for _ in range(2)]
    rows = np.array(list(map(list, hands)), np.uint8)
    values = hr.hold_values(rows, pays=pays, game=game)
    for hand, row in zip(hands, values, strict=True):
        holds = ([bool(keep >> i & 1) for i in range(size)] for keep in range(2**size))
        ends = [plain.ends(hand, kept, game.draws) for kept in holds]
        wanted = [float(-plain.order(end)[0]) if end else np.nan for end in ends]
        assert row.tolist() == pytest.approx(wanted, rel=1e-14, abs=0, nan_ok=True)
    best = hr.best_holds(rows, pays=pays, game=game) @ 2 ** np.arange(size)
    assert values[[0, 1], best].tolist() == pytest.approx(np.nanmax(values, axis=1), rel=1e-14)
    return hands


SEEDS = [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= 9)) for seed in range(28)]


@pytest.mark.parametrize("with_pays", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_every_holds_value_is_that_of_dealing_every_draw(seed, with_pays):
    random, game = drawn_game(seed, with_pays)
    check_values(PlainDraws(game), random)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_function_pays_as_dealing_every_draw_does(seed):
    random, game = drawn_game(seed, with_pays=False)
    scale = random.choice([1, 1, 10**11])
    plain = PaidBySignature(game, scale)

    def pays(hand):
        return uneven(hand.signature, scale)

    hand = check_values(plain, random, pays)[0]
    best = hr.holds(catalog(game.deck).write(hand), pays=pays, game=game)[0]
    assert best.value == -plain.order(plain.played_best(hand, game.draws))[0]
    assert sum(best.probabilities.values()) == 1
    for draws in (game.draws, 0):
        ends = plain.mixed(plain.deals, draws)
        result = hr.payback(pays=pays, game=replace(game, draws=draws))
        assert (-result.mean, result.variance) == plain.order(ends)
        assert draws or result.probabilities == plain.by_category(ends)


@pytest.mark.parametrize(("copies", "draws"), [(1, 1), (2, 1), ("unlimited", 2)])
def test_a_function_may_pay_by_the_order_of_the_cards(copies, draws):
    game = hr.game("digits").with_rules(
        deck={"ranks": [1, 2, 3, 4], "copies": copies},
        deal={"hole": 3, "draws": draws},
        ranking={"size": 3},
    )
    plain = PaidBySignature(game, 1)
    result = hr.payback(pays=lambda hand: uneven(hand.signature), game=game)
    assert (-result.mean, result.variance) == plain.order(plain.mixed(plain.deals, draws))
    check_values(plain, Random(0), lambda hand: uneven(hand.signature))


def test_the_values_of_real_hands_are_those_of_holds():
    evaluator = hr.Evaluator("jacks-or-better")
    rows = evaluator.deal(3000, 5, seed=1)
    values = hr.hold_values(rows, threads=2)
    assert (values.shape, values.dtype) == ((3000, 32), np.float64)
    for row in (0, 1234, 2999):
        cards = evaluator.decode(rows[[row]])[0].split()
        for hold in hr.holds(cards):
            column = sum(1 << cards.index(str(card)) for card in hold.keep)
            assert values[row, column] == float(hold.value)


def test_hold_values_takes_and_refuses_what_best_holds_does():
    assert hr.hold_values([]).shape == (0, 32)
    rows = hr.Evaluator("standard").deal(10, 5, seed=1)
    for given in (rows.astype(np.int64), np.asfortranarray(rows), rows.tolist()):
        assert (hr.hold_values(given) == hr.hold_values(rows)).all()
    with pytest.raises(hr.CardError, match="row 1"):
        hr.hold_values(["Ah Kh Qh Jh 9h", "Ah Ah Qh Jh 9h"])
    with pytest.raises(hr.DealError, match="4 cards"):
        hr.hold_values(["Ah Kh Qh Jh"])


def test_with_no_draw_only_the_whole_hand_has_a_value():
    game = hr.game("three-card").with_rules(deal={"draws": 0}, pays={"flush": 4})
    [values] = hr.hold_values(["2h 7h 9h"], game=game)
    assert np.isnan(values[:7]).all()
    assert values[7] == 4


def test_yahtzees_chance_is_worth_seventy_thirds():
    result = hr.payback(pays=pips, game=YAHTZEE)
    assert result.mean == Fraction(70, 3)
    assert "mean pay" in str(pickle.loads(pickle.dumps(result)))
    assert hr.best_holds(["65432"], pays=pips, game=YAHTZEE).tolist() == [[1, 1, 0, 0, 0]]


def test_a_function_of_the_category_gives_what_its_table_does():
    table = {"five of a kind": 50, "full house": "3/2"}
    by_function = hr.payback(pays=lambda hand: table.get(hand.category.name, 0), game=YAHTZEE)
    assert by_function == hr.payback(pays=table, game=YAHTZEE)


@pytest.mark.parametrize("kind", [bool, np.bool_, np.int64, float])
def test_a_test_of_the_hand_pays_one_where_it_holds(kind):
    result = hr.payback(pays=lambda hand: kind(hand.category.name == "straight"), game="dice")
    assert result.mean == Fraction(240, 6**5)


def test_a_function_is_asked_anew_with_one_natural_hand_of_each_score():
    game = hr.game("three-card").with_rules(deck={"jokers": 1})
    for _ in range(2):
        seen = []
        hr.payback(pays=lambda hand, seen=seen: seen.append(hand) or 1, game=game)
        assert [hand.score for hand in seen] == list(hr.census(game=game).by_score)
        assert not any("Xx" in str(hand) for hand in seen)


@pytest.mark.parametrize(("pay", "words"), [(None, "`return` missing"), (-1, "from 0 to")])
def test_a_bad_pay_names_its_hand(pay, words):
    with pytest.raises(hr.RuleError, match=rf"pays, for the hand \d+ \(high card.*{words}"):
        hr.payback(pays=lambda hand: pay, game=YAHTZEE)


def test_a_function_that_raises_has_its_own_error_shown_with_the_hand():
    with pytest.raises(KeyError, match=r"pays= raised this for the hand \d+ \(high card"):
        hr.holds("12346", pays=lambda hand: {}[hand.category.name], game=YAHTZEE)
