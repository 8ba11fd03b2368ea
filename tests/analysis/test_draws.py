import pickle
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pyarrow as pa
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from tests.random_rules import KEYS, varied_game
from tests.support import Reference, random_game

FIVE_ALIKE = {"five of a kind": 1}


class PlainDraws:
    """Deals every draw to every hold, and asks the reference what each hand is."""

    def __init__(self, game):
        self.game, self.reference, self.size = game, Reference(game), game.hole[0]
        self.ordered = game.ranking.ties != "groups" and not game.pays
        self.deals = self.count(self.reference.draws(b"", self.size, self.ordered))
        self.signature = cache(self.reference.signature)
        self.worth, self.played_best = cache(self.worth), cache(self.played_best)

    def count(self, hands):
        return Counter(hand if self.ordered else bytes(sorted(hand)) for hand in hands)

    def worth(self, signature):
        if self.game.pays:
            return self.game.pays.get(self.reference.category(signature), 0)
        others = ((self.signature(hand), ways) for hand, ways in self.deals.items())
        halves = sum(ways * ((signature > other) + (signature >= other)) for other, ways in others)
        return Fraction(halves, 2 * self.deals.total())

    def ends(self, hand, kept, draws, dead=b""):
        """Signature → chance. It is empty if the deck cannot fill the hold."""
        drawn = map(iter, self.reference.draws(hand + dead, kept.count(False), self.ordered))
        hands = self.count(
            bytes(card if keep else next(new) for card, keep in zip(hand, kept, strict=True))
            for new in drawn
        )
        return self.mixed(hands, draws - 1)

    def mixed(self, hands, draws):
        ends, total = Counter(), hands.total()
        for hand, ways in hands.items():
            for signature, chance in self.played_best(hand, draws).items():
                ends[signature] += chance * Fraction(ways, total)
        return ends

    def played_best(self, hand, draws):
        if not draws:
            return {self.signature(hand): 1}
        options = (
            self.ends(hand, kept, draws) for kept in product((True, False), repeat=self.size)
        )
        return min(filter(None, options), key=self.order)

    def order(self, ends):
        mean, square = (
            sum(p * self.worth(s) ** power for s, p in ends.items()) for power in (1, 2)
        )
        return -mean, square - mean**2

    def by_category(self, ends):
        chances = {category.name: 0 for category in self.game.ranking.categories}
        for signature, chance in ends.items():
            chances[self.reference.category(signature)] += chance
        return chances


def small_game(random, make, with_pays):
    while True:
        game = make(random)
        cards, hole = catalog(game.deck), game.hole[0]
        if not game.board and cards.size**hole <= (250 if cards.unlimited else 4100):
            break
    choices = [0, 1, 2, 5, 1.5, "1/3", *[Fraction(10**12, 10**9 + 7)] * (random.random() < 0.3)]
    pays = {category.name: random.choice(choices) for category in game.ranking.categories}
    draws = random.choice([1, 2, 3]) if cards.unlimited else 1
    return replace(game, draws=draws, pays=pays if with_pays else {})


def check_holds(game, random, most_dead=3):
    plain, card_of = PlainDraws(game), catalog(game.deck).card
    dealt = plain.reference.deal(random, plain.size + random.randint(0, most_dead))
    hand, dead = dealt[: plain.size], dealt[plain.size :]
    text = [[card_of[number] for number in part] for part in (hand, dead)]
    found = hr.holds(text[0], dead=text[1], game=game)
    expected = {}
    for kept in product((True, False), repeat=plain.size):
        key = kept if plain.ordered else tuple(sorted(np.compress(kept, list(hand))))
        if key not in expected and (ends := plain.ends(hand, kept, game.draws, dead)):
            expected[key] = ends
    assert len(found) == len(expected)
    orders = []
    for hold in found:
        assert Counter(hold.keep + hold.discard) == Counter(text[0])
        numbers = tuple(sorted(catalog(game.deck).number[card] for card in hold.keep))
        ends = expected.pop(tuple(hold._data()["kept"]) if plain.ordered else numbers)
        orders.append(plain.order(ends))
        assert hold.value == -orders[-1][0]
        # Equally good later holds may end in different categories.
        assert game.draws > 1 or hold.probabilities == plain.by_category(ends)
        assert sum(hold.probabilities.values()) == 1
    assert orders == sorted(orders)


def check_best_holds(game):
    evaluator = hr.Evaluator(game)
    rows = evaluator.deal(25, game.hole[0], seed=1)
    for text, kept in zip(evaluator.decode(rows), hr.best_holds(rows, game=game), strict=True):
        assert hr.holds(text, game=game)[0]._data()["kept"] == kept.tolist()


def check_payback(game):
    plain = PlainDraws(game)
    loss, variance = plain.order(plain.mixed(plain.deals, game.draws))
    for threads in (1, 3):
        result = hr.payback(game=game, threads=threads)
        assert (result.mean, result.variance) == (-loss, variance)


def tiny(random, make):
    """Small enough to play every deal by brute force."""
    while True:
        game = small_game(random, make, with_pays=True)
        if catalog(game.deck).size ** game.hole[0] <= 1000:
            return game


@pytest.mark.parametrize("with_pays", [True, False])
@pytest.mark.parametrize("seed", range(15))
def test_holds_agree_with_plain_enumeration(seed, with_pays, kernel_path):
    random = Random(f"{seed} {kernel_path}")
    game = small_game(random, random_game, with_pays)
    check_holds(game, random)
    check_best_holds(game)


@pytest.mark.parametrize("seed", range(12))
def test_payback_agrees_with_plain_enumeration(seed):
    check_payback(tiny(Random(seed), random_game))


@pytest.mark.parametrize("key", KEYS)
def test_every_key_of_the_rules_works_in_a_draw(key):
    random = Random(key)
    for with_pays in (True, False):
        check_holds(small_game(random, lambda r: varied_game(r, key), with_pays), random)
    check_payback(tiny(random, lambda r: varied_game(r, key)))


@pytest.mark.parametrize("ties", ["groups", "left-to-right"])
@pytest.mark.parametrize("pays", [{}, {"two pair": 2, "full house": 7, "flush": 5}])
@pytest.mark.parametrize(("ranks", "copies"), [("QKA", 1), ("KA", 2)])
def test_a_deck_that_runs_short_leaves_only_the_holds_it_can_fill(ranks, copies, pays, ties):
    ranking = replace(hr.game("standard").ranking, ties=ties)
    deck = hr.Deck(ranks, "hs", copies, jokers=len(ranks) % 2)
    game = hr.Game("short", deck, ranking, draws=1, pays=pays)
    check_holds(game, Random(1), most_dead=2)
    check_best_holds(game)
    if pays:
        check_payback(game)


def test_jacks_or_better_has_the_published_combinations():
    # From videopokerinfo.com.
    combinations = [
        493_512_264, 2_178_883_296, 47_093_167_764, 229_475_482_596, 219_554_786_160,
        223_837_565_784, 1_484_003_070_324, 2_576_946_164_148, 4_277_372_890_968,
        10_872_274_993_896,
    ]  # fmt: skip
    result = hr.payback()
    assert [p * 19_933_230_517_200 for p in result.probabilities.values()] == combinations
    assert (round(float(result.mean), 6), round(float(result.variance), 5)) == (0.995439, 19.51468)


# From Wizard of Odds, in part at second hand.
@pytest.mark.parametrize(
    ("game", "mean"),
    [("double-double-bonus", 0.989808), ("full-pay-deuces", 1.00762), ("joker-poker", 1.006463)],
)
def test_video_poker_has_its_published_return(game, mean):
    assert round(float(hr.payback(game=game).mean), 6) == mean


def test_five_alike_in_three_rolls_has_its_known_chance():
    result = hr.payback(pays=FIVE_ALIKE, game=replace(hr.game("dice"), draws=2))
    assert result.mean == result.probabilities["five of a kind"] == Fraction(2_783_176, 6**10)


def test_many_draws_stay_exact():
    game = replace(hr.game("dice"), draws=20)
    best = hr.holds("AAAAK", pays={"five of a kind": 10**12}, game=game)[0]
    assert best.value == 10**12 * (1 - Fraction(5, 6) ** 20)


def test_with_no_draw_the_hand_plays_as_dealt():
    pair_plus = {
        "straight flush": 41, "three of a kind": 31, "straight": 7, "flush": 5, "one pair": 2,
    }  # fmt: skip
    assert hr.payback(pays=pair_plus, game="three-card").mean == Fraction(21_588, 22_100)
    game = replace(hr.game("three-card"), draws=0, pays=pair_plus)
    assert [(hold.discard, hold.value) for hold in hr.holds("2h 9h Kc", game=game)] == [((), 0)]
    assert hr.best_holds(["2h 9h Kc"], game=game).all()


def test_pays_change_only_the_entries_named():
    flush = hr.holds("Ah Kh Qh Jh 9h", pays={"royal flush": 0, "flush": 5.5})[0]
    assert (flush.discard, flush.value) == ((), Fraction(11, 2))
    assert hr.holds("Ah Kh Qh Jh Th", pays={"flush": 5.5})[0].value == 800


def test_dead_cards_are_not_drawn():
    holds = hr.holds("Ah Kh Qh Jh 9h", dead="Th")
    assert holds[0].discard == ()
    assert not any(hold.probabilities["royal flush"] for hold in holds if hold.keep)


def test_best_holds_take_arrays_and_columns_and_name_a_bad_row():
    evaluator = hr.Evaluator()
    rows = evaluator.deal(1500, 5, seed=2)
    kept = hr.best_holds(rows, threads=1)
    assert (kept.shape, kept.dtype) == ((1500, 5), bool)
    for hands in (np.asfortranarray(rows.astype(">i4")), pa.array(evaluator.decode(rows))):
        assert np.array_equal(hr.best_holds(hands, threads=3), kept)
    assert np.array_equal(hr.best_holds(rows[:, ::-1]), kept[:, ::-1])
    assert hr.best_holds([]).shape == hr.best_holds(rows[:0]).shape == (0, 5)
    rows[700, 1] = rows[700, 0]
    with pytest.raises(hr.CardError, match=r"row 700 .*twice"):
        hr.best_holds(rows)


def test_results_are_immutable_and_pickle():
    holds, result = hr.holds("99321", game="digits"), hr.payback(pays=FIVE_ALIKE, game="dice")
    for value in (holds, holds[0], result):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, str(copy), hash(copy)) == (value, str(value), hash(value))
    with pytest.raises(TypeError):
        result.probabilities["straight"] = 1
    with pytest.raises(AttributeError):
        holds[0].value = 1


@pytest.mark.parametrize(
    ("ask", "error", "why"),
    [
        (lambda: hr.holds("AhKh", game="holdem"), hr.DealError, "has a board"),
        (lambda: hr.holds("Ah Kh Qh Jh"), hr.DealError, "4 cards"),
        (lambda: hr.best_holds(["Ah Kh Qh Jh"]), hr.DealError, "4 cards"),
        (lambda: hr.holds("Ah Kh Qh Jh 9h", dead="Ah"), hr.CardError, "twice"),
        (lambda: hr.payback(game="standard"), hr.DealError, "no pay table"),
        (lambda: hr.payback(pays={"flsh": 5}), hr.RuleError, "did you mean 'flush'"),
        (lambda: hr.payback(pays={"flush": -1}), hr.RuleError, "must be a number"),
        (lambda: hr.payback(threads=0), hr.DealError, "threads"),
        (lambda: hr.holds("AhKhQhJh9h2c3c", game="stud"), hr.LimitError, "133,784,560"),
        (lambda: hr.payback(pays={"flush": Fraction(1, 3**400)}), hr.LimitError, "bits"),
    ],
)
def test_a_question_with_no_answer_is_refused_with_the_reason(ask, error, why):
    with pytest.raises(error, match=why):
        ask()
