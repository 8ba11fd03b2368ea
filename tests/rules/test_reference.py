"""Cases worked out from the documented rules, put to the reference evaluator alone."""

import pickle
import re
from itertools import pairwise
from random import Random

import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.rules.ranking import written_in_python
from handrank.rules.reference import FORBIDDEN, Judge
from handrank.rules.rule_file import game_from_text
from handrank.rules.sizes import rankings_of
from handrank.rules.words import category_of, describe, what_decides
from tests.random_rules import KEYS, full_size_game, varied_game
from tests.support import Reference

BUG = 'extends = "joker"\ndeck.wild_as = ["A"]\n'
SUITS = 'ranking.suit_order = ["d", "c", "h", "s"]\n'


def only(pattern):
    return f'ranking.categories = [{{ name = "yes", {pattern} }}, {{ name = "no" }}]\n'


def judge_of(rules):
    game = game_from_text(rules) if isinstance(rules, str) else rules
    return Judge(game.deck, game.ranking)


def signature(judge, cards):
    return judge.best(read_cards(judge.deck, cards)).signature


DEUCES = 'deck.wild = ["2"]\n'
QUADS = only('groups = [4], ranks = ["A"], kicker = ["2", "3", "4"]')


@pytest.mark.parametrize(
    ("rules", "yes", "no"),
    [
        (DEUCES + only("run = 5, wilds = 0"), "3c4c5c6c7d", "2c3c4c5c6d"),
        (DEUCES + only("wilds = 3"), "2c2d2h5c9d", "2c2d5h5c9d"),
        (DEUCES + only("groups = [2], wilds = [1, 2]"), "KcKd2h5c9d", "KcKd3h5c9d"),
        (DEUCES + only('wilds = 2, kicker = ["A"]'), "2c2dAhAcAd", "2c2dAhAcKd"),
        (QUADS, "AcAdAhAs3c", "AcAdAhAs5c"),
        (QUADS, "AcAdAhAsKc4d", "AcAdAhAs"),
        (only('groups = [2], kicker = ["2", "3"]'), "2c2d3c3d3h", "KcKd2c3c4c"),
        (only('suits = ["h", "♦"]'), "2h5d7h9dKh", "2h5d7h9dKs"),
        (only('groups = [2], suits = ["H", "d"]'), "2h2d2s9cKc", "2h2c2s9dKd"),
        (only("run = 5, gap = 1"), "2c4d6h8sTc", "2c4d6h8sJc"),
        (only("run = 5, gap = 1"), "Ac3d4h6s8c", "Ac4d5h6s7c"),
        (only("run = 5, gap = 1") + "ranking.wheel = false", "AcQdTh8s6c", "Ac3d4h6s8c"),
        (only("run = 5, gap = 1") + "ranking.wrap = true", "JcKd2h4s5c", "9cQd2h4s5c"),
        (only("run = 5") + "ranking.wrap = true", "QcKdAh2s3c", "QcKdAh2s4c"),
        (only("run = 3, gap = 3") + 'deck.ranks = ["Q", "K", "A"]', "QcKdAh", "KcKdAh"),
        (only("groups = [2]") + 'deck.wild = ["J♥"]', "Jh2c5d7s9c", "Jd2c5d7s9c"),
        (only("suited = 5") + "deck = { jokers = 1, counts = { Ah = 0 } }", "Xx2h3h4h5h", "Xx2h"),
    ],
)
def test_a_key_takes_one_hand_and_leaves_its_neighbour(rules, yes, no):
    judge = judge_of(rules)
    assert [category_of(judge, signature(judge, c)).name for c in (yes, no)] == ["yes", "no"]


ROYAL, KING_HIGH, SIX_HIGH, WHEEL = "AcKdQhJsTc", "KdQhJsTc9c", "6c5d4h3s2c", "5d4h3s2cAc"


@pytest.mark.parametrize(
    ("rules", "best_first"),
    [
        ('ranking.wheel = "second"', [ROYAL, WHEEL, KING_HIGH, SIX_HIGH]),
        ('ranking.wheel = "highest"', [WHEEL, ROYAL, KING_HIGH, SIX_HIGH]),
        ('ranking = { wheel = "second", wins = "low" }', [SIX_HIGH, KING_HIGH, WHEEL, ROYAL]),
        ("ranking.wrap = true", [SIX_HIGH, WHEEL, "KcAd2h3s4c", "QcKdAh2s3c", "JcQdKhAs2c"]),
        ('ranking = { wrap = true, wheel = "second" }', [WHEEL, SIX_HIGH, "KcAd2h3s4c"]),
        (only("run = 5, gap = 1"), ["8c7d5h4s3c", "8c6d5h4s2c", "8c6d5h3sAc", SIX_HIGH, WHEEL]),
        (
            only("run = 5, gap = 1") + 'ranking.wheel = "second"',
            [ROYAL, WHEEL, "AcKdQhJs9c", SIX_HIGH, "6c5d4h3sAc"],
        ),
        (SUITS, ["KcKd9c5c3d", "KsKh9c5c2d", "KsKd9c5c2d", "KhKc9s5s2s", "KhKc9h5s2s"]),
        (SUITS, ["9s8d7d6d5d", "9h8s7s6s5s", "5s4d3d2dAd", "5h4s3s2sAs"]),
        (SUITS + 'ranking.wins = "low"', ["KhKc9c5c2d", "KsKd9c5c2d", "KsKh9c5c2d"]),
        (SUITS + "ranking.kickers = false", ["KsKd4c3c2d", "KhKcAsQsJs"]),
        (SUITS + 'ranking.ties = "right-to-left"', ["Kd9c5c3c2s", "Kd9c5c3h2h", "Ks9s5s3c2h"]),
        (SUITS + "ranking.kickers = false\n" + only("suited = 2"), ["Kh9h2c3d4s", "Kc9cKs3d4h"]),
        (SUITS + "deck.jokers = 1", ["XxKh9c5c2d", "KsKc9c5c2d"]),
        ('extends = "badugi"\n' + SUITS, ["Ac2d3s3d", "Ac2d3h3d", "Ac2d4s4h"]),
        (BUG, ["XxAh9h5h2h", "AhQh9h5h2h", "XxKcQdJh9s", "XxAc9d5h2s", "XxKcKd5h2s", "XxKc9d5h2s"]),
        ("deck = { jokers = 1, counts = { As = 2 } }", ["XxAs9s5s2s", "XxAh9h5h2h"]),
    ],
)
def test_hands_rank_in_this_order(rules, best_first):
    judge = judge_of(rules)
    signatures = [signature(judge, cards) for cards in best_first]
    assert all(better > worse for better, worse in pairwise(signatures))


@pytest.mark.parametrize(
    ("rules", "cards", "description"),
    [
        (BUG, "XxAcAdAhAs", "five of a kind, aces"),
        (BUG, "XxKcKdKhKs", "four of a kind, kings"),
        (BUG, "XxKcKd5h5s", "two pair, kings and fives"),
        (BUG, "XxKcKdKhAs", "full house, kings over aces"),
        (BUG, "Xx9h8h6h5h", "straight flush, nine high"),
        (BUG + only("run = 3"), "Xx9h8c2h2d", "yes, ten high"),
        ('ranking.wheel = "second"', WHEEL, "straight, A-2-3-4-5"),
        ('ranking.wheel = "second"', ROYAL, "straight, ace high"),
        ("ranking.wrap = true", "QcKdAh2s3c", "straight, three high"),
        (SUITS, "KsKd", "one pair, kings"),
        (SUITS + 'ranking.ties = "left-to-right"', "2c9dKsKd3c", "one pair, kings"),
        (QUADS, "AcAdAhAs3c", "yes"),
        ('extends = "jacks-or-better"', "Ac9d7h4s2c", "nothing, ace high"),
        ("", "Ac9d7h4s2c", "high card, ace"),
        (only("groups = [2, 1]"), "AcAd2h", "yes, aces with a two"),
        (only("groups = [3, 1, 1]"), "6c6d6hAs8c", "yes, sixes with an ace and an eight"),
        (only("groups = [1]"), "6c7d", "yes, seven high"),
        ('deck.ranks = ["A", "B", "C"]', "AcAd", "one pair, As"),
        ('deck.ranks = ["9", "Lady", "Witch"]', "Ladyc Ladyd", "one pair, Ladies"),
    ],
)
def test_a_hand_is_described_as_players_say_it(rules, cards, description):
    judge = judge_of(rules)
    assert describe(judge, signature(judge, cards)) == description


@pytest.mark.parametrize(
    ("rules", "winner", "loser", "why"),
    [
        ('ranking.wheel = "second"', WHEEL, KING_HIGH, "A-2-3-4-5 beats king high, as the wheel"),
        ('ranking.wheel = "second"', ROYAL, KING_HIGH, "ace high beats king high"),
        (only("run = 5, gap = 1"), "7c5d4h3s2c", "7c5d4h3sAc", "the two beats the low ace"),
        (SUITS, "KsKh9c5c2d", "KsKd9c5c2d", "the second card decides: hearts beat diamonds"),
        (SUITS, "KcKd9c5c3d", "KsKh9c5c2d", "the three kicker beats the two"),
        (SUITS + 'ranking.ties = "left-to-right"', "Kd9s5c3c2c", "Kd9h5c3c2c", "from the left"),
        (only("groups = [2, 1]"), "AcAd5h", "AcAd4h", "both have yes; the five beats the four"),
        ('extends = "jacks-or-better"', "Ac9d7h4s2c", "Kc9d7h4s2c", "ace high beats king high"),
    ],
)
def test_an_explanation_names_what_decides(rules, winner, loser, why):
    judge = judge_of(rules)
    assert why in what_decides(judge, signature(judge, winner), signature(judge, loser))


def test_a_forbidden_stand_in_is_not_passed_on_to_a_lower_category():
    judge = judge_of(BUG + only("groups = [2]"))
    kings = [(11, 0), (11, 1), (0, 0), (3, 1), (5, 2)]
    assert judge.read_as(judge.matchers[:1], kings, [0]) == [FORBIDDEN]
    assert judge.read(kings, [0]) is None


class Answering(hr.RankPattern):
    def __init__(self, answers):
        self.answers = answers

    def matches(self, ranks):
        return True

    def tie_break(self, ranks):
        return self.answers[ranks[0]]


def one_card_game(answers, **keys):
    ranking = hr.Ranking([hr.Category("any", Answering(answers))], size=1, **keys)
    return hr.Game("one card", hr.Deck("234"), ranking, hole=1)


@pytest.mark.parametrize("suit_order", ["", "cdhs"])
@pytest.mark.parametrize(("wins", "step"), [("high", 1), ("low-ranks", 1), ("low", -1)])
def test_a_tie_break_of_any_length_replaces_the_usual_order(wins, step, suit_order):
    answers = {"2": (1, -(2**62)), "3": (0, 9), "4": (1,)}
    judge = judge_of(one_card_game(answers, wins=wins, suit_order=suit_order))
    rising = sorted(["2c", "3h", "4s"], key=lambda card: signature(judge, card))
    assert rising[::step] == ["3h", "4s", "2c"]


@pytest.mark.parametrize("answer", [None, 3, (1.5,), "ab", (2**63,), {1}])
def test_a_tie_break_must_give_integers(answer):
    with pytest.raises(
        hr.RuleError, match=r"Answering\.tie_break: must return a tuple of integers"
    ):
        signature(judge_of(one_card_game({"2": answer})), "2c")


def test_a_tie_break_and_ties_by_position_exclude_each_other():
    with pytest.raises(hr.RuleError, match=r"tie_break and ranking\.ties"):
        one_card_game({}, ties="left-to-right")


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        (only("suited = 5, gap = 1"), "gap run"),
        (only('run = 5, kicker = ["2"]'), "kicker run"),
        (only('ranks = ["2"], kicker = ["2"]'), "kicker ranks"),
        (only("wilds = 1"), "wilds deck.wild"),
        (DEUCES + only("wilds = 6"), "wilds ranking.size"),
        ('extends = "dice"\n' + only('suits = ["h"]'), "'yes', suits deck.suits"),
        (only('suits = ["x"]'), "'yes', suits deck.suits"),
        ('extends = "dice"\n' + SUITS, "ranking.suit_order deck.suits"),
        ('low.suit_order = ["c", "d", "h", "h"]', "low.suit_order deck.suits"),
        ("ranking = { wrap = true, wheel = false }", "ranking.wrap ranking.wheel"),
        ('low.wheel = "second"', "low.wheel low.ace_low"),
        ('ranking = { wheel = "highest", ties = "left-to-right" }', "ranking.wheel ranking.ties"),
        ('deck.wild_as = ["A"]', "deck.wild_as deck.jokers"),
        ('extends = "dice"\ndeck.counts = { A = 2 }', "deck.counts deck.copies"),
        ("deck.counts = { Xx = 2 }", "deck.counts deck.jokers"),
        ('deck = { wild = ["Jh"], counts = { Jh = 0 } }', "deck.wild deck.counts"),
        ('deck.counts = { Th = 2, "10h" = 3 }', "deck.counts twice"),
        ("deck.counts = { A = 2 }", "deck.counts single"),
    ],
)
def test_what_has_no_meaning_is_refused_with_both_keys(rules, keys):
    with pytest.raises(hr.RuleError, match=".*".join(map(re.escape, keys.split()))):
        game_from_text(rules)


def test_counts_keep_card_numbers_and_an_absent_card_is_no_card():
    deck = hr.Deck(copies=2, counts={"a♠": 3, hr.Card("9", "c"): 0})
    assert deck.counts == {"9c": 0, "As": 3}
    assert catalog(deck).supply == {n: 3 if n == 51 else 2 for n in range(52) if n != 28}
    with pytest.raises(hr.CardError, match=r"'9c' is not a card .*without 9c"):
        read_cards(deck, "9c")


def test_an_inherited_wild_as_goes_with_the_wild_cards(load):
    load(BUG, "base.toml")
    assert load('extends = "base.toml"\ndeck.jokers = 0').deck == hr.Deck()


@pytest.mark.parametrize("key", KEYS)
def test_random_rules_are_saved_whole_and_can_be_put_in_words(key):
    for seed in range(12):
        random = Random(seed)
        game = varied_game(random, key)
        assert pickle.loads(pickle.dumps(game)) == game
        for ranking in rankings_of(game):
            judge = Judge(game.deck, ranking)
            hands = [Reference(game).deal(random, ranking.size) for _ in range(8)]
            falling = sorted({judge.best(hand).signature for hand in hands} - {(0,)}, reverse=True)
            for winner, loser in pairwise(falling):
                words = what_decides(judge, winner, loser)
                assert re.search("beat|decides", words)
                assert not re.search(r"\b(\w+) beats? (the )?\1\b(?!.*[,;])$", words)


def naturals(deck):
    return catalog(deck).card.keys() - catalog(deck).wild_numbers


def test_random_rule_files_read_back_as_the_same_game():
    for seed in range(60):
        game = full_size_game(Random(seed))
        if not written_in_python(game.ranking):
            read = game_from_text(game.to_toml())
            assert (read.deck, read.first) == (game.deck, game.first)
            assert game_from_text(read.to_toml()).to_toml() == read.to_toml()
            judges = [Judge(game.deck, each.ranking) for each in (game, read)]
            hand = bytes(Random(seed).sample(sorted(naturals(game.deck)), 5))
            assert len({judge.best(hand).signature for judge in judges}) == 1


@pytest.mark.parametrize(("wins", "suit"), [("high", "h"), ("low", "s")])
def test_wild_cards_in_part_of_a_hand_take_the_best_suit(wins, suit):
    deck = hr.Deck(wild=["2"])
    ranking = hr.Ranking(hr.game("standard").ranking.categories, wins=wins, suit_order="scdh")
    judge = Judge(deck, ranking)
    reading = judge.best(bytes(range(4)))
    assert reading.signature[-4:] == (judge.suit_value[deck.suits.index(suit)],) * 4


@pytest.mark.parametrize(
    ("keys", "straights"),
    [
        ({}, {"Ac2d3h4s5c", "9cTdJhQsKc"}),
        ({"wheel": False}, {"Ac2d3h4s5c", "9cTdJhQsKc"}),
        ({"wrap": True}, {"Ac2d3h4s5c", "9cTdJhQsKc", "KcAd2h3s4c", "TcJdQhKsAc"}),
    ],
)
def test_a_low_ace_goes_round_the_corner_only_with_wrap(keys, straights):
    standard = hr.game("standard").ranking
    game = hr.Game("low ace", hr.Deck(), hr.Ranking(standard.categories, ace_low=True, **keys))
    hands = ["Ac2d3h4s5c", "9cTdJhQsKc", "KcAd2h3s4c", "TcJdQhKsAc"]
    assert {h for h in hands if hr.evaluate(h, game=game).category.name == "straight"} == straights
