from dataclasses import replace
from itertools import chain, combinations, product
from random import Random

import numpy as np
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.engine import automaton
from tests.random_rules import KEYS, full_size_game, random_game, varied_game
from tests.support import GAMES, ROOT, Reference

pytestmark = pytest.mark.filterwarnings("ignore:the pattern of the category")  # of random rules


class AllRed(hr.CardPattern):
    def matches(self, cards):
        return all(card.suit in "dh" for card in cards)


def walked(table, rows):
    states = np.zeros(len(rows), np.int32)
    for cards in np.transpose(rows):
        states = table[states, cards]
    return states


def halves(game):
    evaluator = hr.Evaluator(game)
    return [evaluator, evaluator.low] if evaluator.low else [evaluator]


def assert_scores_as_the_library(half, rows):
    expected = np.empty(len(rows), np.int32)
    scorer = half._half.scale.scorer(rows.shape[1])
    assert scorer.score_array(rows, None, expected, 1) == -1
    assert (walked(half.table(), rows) == expected).all()


def assert_samples_score_as_the_library(game):
    for half in halves(game):
        assert_scores_as_the_library(
            half, half.deal(200_000, half._half.scale.ranking.size, seed=1)
        )


def test_every_five_card_hand_ends_at_its_score_in_any_order():
    evaluator = hr.Evaluator("standard")
    table = evaluator.table()
    assert (table.shape, table.dtype) == ((6735, 52), np.int32)
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)
    shuffled = np.random.default_rng(1).permuted(hands, axis=1)
    assert (walked(table, shuffled) == evaluator.scores(hands)).all()


@pytest.mark.parametrize("key", [None, *KEYS])
def test_under_random_rules_every_order_of_every_hand_ends_at_its_score(key):
    random = Random(f"table {key}")
    for _ in range(2 if key else 12):
        game = varied_game(random, key) if key else random_game(random)
        cards, reference = catalog(game.deck), Reference(replace(game, use_hole=None))
        for place, half in enumerate(halves(game)):
            scale = half._half.scale
            places = np.indices([len(cards.card)] * scale.ranking.size, np.uint8)
            rows = np.array(list(cards.card), np.uint8)[places.reshape(len(places), -1).T]
            for card, copies in () if cards.unlimited else cards.supply.items():
                rows = rows[(rows == card).sum(axis=1) <= copies]
            assert_scores_as_the_library(half, np.ascontiguousarray(rows))
            some = rows[random.choices(range(len(rows)), k=3)]
            for row, score in zip(some.tolist(), walked(half.table(), some).tolist(), strict=True):
                assert scale.signature(score) == reference.signature(row, half=place)


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES, *sorted(map(str, (ROOT / "examples").glob("b*.toml")))])
def test_built_in_games_and_examples_score_as_the_library(game):
    assert_samples_score_as_the_library(game)


@pytest.mark.slow
@pytest.mark.parametrize("key", ["suits", "counts", "wild", "wild_as"])
def test_a_whole_deck_under_rules_that_tell_suits_apart_scores_as_the_library(key):
    assert_samples_score_as_the_library(full_size_game(Random(key), [key], "short-deck"))


def test_a_pattern_that_could_see_every_card_takes_only_the_states_that_it_needs():
    plain = replace(hr.game("standard"), deck=hr.Deck(ranks="9TJQKA"))
    game = plain.with_category(hr.Category("all red", AllRed()), above="one pair")
    assert_samples_score_as_the_library(game)
    assert len(hr.Evaluator(game).table()) < 2 * len(hr.Evaluator(plain).table())


def test_repeated_cards_and_numbers_of_no_card_stay_inside_the_table():
    evaluator = hr.Evaluator(replace(hr.game("three-card"), deck=hr.Deck("9TJQKA", jokers=1)))
    ends = walked(evaluator.table(), np.array(list(product(range(53), repeat=3))))
    assert set(ends.tolist()) == set(range(1, evaluator._half.scale.top + 1))


def test_a_table_is_the_callers_own():
    evaluator = hr.Evaluator("dice")
    evaluator.table()[:] = 0
    assert evaluator.table().any()


def _three_cards(**keys):
    return replace(hr.game("three-card").ranking, **keys)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "the suits of 'straight flush', the suits of 'flush' and ranking.size = 3 from 24"),
        ({"ranking": _three_cards(ties="left-to-right")}, 'ranking.ties = "left-to-right"'),
        ({"ranking": _three_cards(suit_order="cdhs")}, "ranking.suit_order"),
        (
            {"ranking": _three_cards(categories=[hr.Category("red", AllRed()), hr.Category("no")])},
            "the CardPattern of 'red'",
        ),
        ({"low": _three_cards(suit_order="cdhs")}, "low.suit_order"),
    ],
)
def test_a_table_past_the_limit_is_refused_with_the_rule_behind_it(change, cause, monkeypatch):
    monkeypatch.setattr(automaton, "MAX_ENTRIES", 2000)
    game = replace(hr.game("three-card"), deck=hr.Deck("9TJQKA"), **change)
    with pytest.raises(hr.LimitError, match=f"three-card.* 2,000 entries, because of {cause}"):
        halves(game)[-1].table()


@pytest.mark.slow
def test_the_limit_is_the_one_stated():
    deck = hr.Deck([f"r{rank}" for rank in range(22)], "abcdefgh")
    ranking = hr.Ranking([hr.Category("any")], ties="left-to-right")
    with pytest.raises(hr.LimitError, match=r"33,554,432 entries, because of ranking\.ties"):
        hr.Evaluator(hr.Game("wide", deck, ranking)).table()
