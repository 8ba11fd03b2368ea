import pickle
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import and_, or_
from random import Random

import pytest

import handrank as hr
from handrank.rules.rule_file import game_from_text
from handrank.rules.rule_lines import line_of

SMALL = hr.Deck("2345A", "cdh")
COLOUR = hr.InSuits("h", "d") | hr.InSuits("c", "s")


def game_of(pattern, deck=SMALL, **keys):
    ranking = hr.Ranking([hr.Category("yes", pattern), hr.Category("no")], size=4, **keys)
    return hr.Game("test", deck, ranking, hole=4)


def every_hand(game):
    return list(combinations(map(str, game.deck.cards), 4))


def scores(game):
    evaluator = hr.Evaluator(game)
    return [evaluator.score(hand) for hand in every_hand(game)]


def test_a_flush_by_colour_has_the_count_that_arithmetic_gives():
    game = hr.game("standard").with_category(hr.Category("colour", COLOUR), above="royal flush")
    assert hr.census(game=game).counts["colour"] == 2 * 65_780
    assert hr.winners(["Ah 9d 7h 4d 2h", "Ac 9s 7c 4s 3c"], game=game) == ["Ac 9s 7c 4s 3c"]


@pytest.mark.slow
def test_a_pair_of_one_colour_is_not_too_large_to_compile():
    pair = hr.Category("colour", hr.Groups(2) & COLOUR)
    game = hr.game("standard").with_category(pair, above="royal flush")
    # A hand has none where it takes at most one of each of the 26 such pairs.
    assert hr.census(game=game).counts["colour"] == 2_598_960 - 65_780 * 2**5


@pytest.mark.parametrize(
    "options",
    [
        [hr.Groups(2), hr.Suited(3)],
        [hr.Run(3), hr.Groups(2, 2), hr.InSuits("c", "d")],
        [hr.Groups(2) & hr.InSuits("c", "d"), hr.Groups(2) & hr.Among("2", "3")],
    ],
    ids=repr,
)
@pytest.mark.parametrize("keys", [{}, {"kickers": False}, {"wins": "low-ranks"}], ids=repr)
def test_a_hand_takes_its_best_reading_among_the_alternatives(options, keys):
    game, alone = game_of(reduce(or_, options), **keys), [game_of(o, **keys) for o in options]
    for hand in Random(0).sample(every_hand(game), 150):
        best = max(hr.evaluate(hand, game=one).signature for one in alone)
        assert hr.evaluate(hand, game=game).signature == best


@pytest.mark.parametrize("wins", ["high", "low", "low-ranks"])
@pytest.mark.parametrize(
    "keys", [{}, {"suit_order": "hdc"}, {"suit_order": "hdc", "kickers": False}], ids=repr
)
def test_alternatives_that_spell_out_a_pattern_score_as_it_does(wins, keys):
    deck = hr.Deck("234A", "cdh", jokers=1)
    by_rank = hr.Groups(2) & (hr.Among("2") | hr.Among("A") | hr.Among("3", "4"))
    by_suit = hr.Suited(2) & (hr.InSuits("c") | hr.InSuits("h") | hr.InSuits("d"))
    for spelled, plain in ((by_rank, hr.Groups(2)), (by_suit, hr.Suited(2))):
        assert scores(game_of(spelled, deck, wins=wins, **keys)) == scores(
            game_of(plain, deck, wins=wins, **keys)
        )


def test_low_turns_over_the_whole_order_of_unlike_alternatives():
    pattern = hr.Run(4) | hr.Groups(3) | hr.Suited(4)
    high, low = scores(game_of(pattern)), scores(game_of(pattern, wins="low"))
    assert {a + b for a, b in zip(high, low, strict=True)} == {max(high) + 1}


def test_each_card_pattern_among_alternatives_is_asked_for_itself():
    class Holds(hr.CardPattern):
        def __init__(self, card):
            self.card = card

        def matches(self, cards):
            return self.card in map(str, cards)

    game = game_of(hr.Groups(2) & Holds("2c") | hr.Run(2) & Holds("2d"))
    for hand in every_hand(game):
        ranks = [card[0] for card in hand]
        pair = len(set(ranks)) < 4
        run = any(a in ranks and b in ranks for a, b in ("A2", "23", "34", "45", "5A"))
        wanted = ("2c" in hand and pair) or ("2d" in hand and run)
        assert (hr.evaluate(hand, game=game).category.name == "yes") == wanted


def test_a_description_names_ranks_only_where_the_alternatives_have_one_shape():
    alike = game_of(hr.Groups(2) & (hr.InSuits("c", "d") | hr.InSuits("d", "h")))
    assert hr.evaluate("5c 5d 2h 3h", game=alike).description == "yes, fives"
    mixed = game_of(hr.Run(4) | hr.Groups(3))
    result = hr.showdown(["Ac Ad Ah 2c", "2d 3c 4c 5d"], game=mixed)
    assert [hand.description for hand in result.hands] == ["yes", "yes"]
    assert result.winners == (0,)
    assert "both have yes" in str(result)


def test_a_function_is_a_rank_pattern_and_joins_from_either_side():
    def low(ranks):
        return "A" not in ranks

    assert isinstance(hr.Category("low", low).pattern, hr.RankPattern)
    assert scores(game_of(low)) == scores(game_of(hr.Among(*"2345")))
    assert scores(game_of(low & hr.Groups(3))) == scores(game_of(hr.Groups(3) & low))
    assert scores(game_of(low | hr.Groups(3))) == scores(game_of(hr.Groups(3) | hr.Among(*"2345")))


def test_a_file_states_alternatives_with_any():
    game = game_from_text(
        'ranking.categories = [{ name = "colour", any = [{ suits = ["h", "d"] }, '
        '{ suits = ["c", "s"] }] }, "high card"]'
    )
    assert game.ranking.categories[0] == hr.Category("colour", COLOUR)
    assert game_from_text(game.to_toml()) == game == pickle.loads(pickle.dumps(game))
    assert repr(hr.Run(5) & COLOUR) == "Run(5) & (InSuits('h', 'd') | InSuits('c', 's'))"


@pytest.mark.parametrize("seed", range(40))
def test_any_joining_of_stock_patterns_is_written_out_with_its_meaning(seed):
    random = Random(seed)
    simple = [hr.Groups(2), hr.Groups(1), hr.Run(2), hr.Run(3, gap=1), hr.Suited(2), hr.Suited(4)]
    simple += [hr.Among(*"234"), hr.Among(*"345A"), hr.InSuits("c", "d")]

    def drawn(depth):
        if not depth or random.random() < 0.2:
            return random.choice(simple)
        return random.choice([and_, and_, or_])(drawn(depth - 1), drawn(depth - 1))

    game = game_of(drawn(3))
    assert scores(game_from_text(game.to_toml())) == scores(game)


def test_an_alternative_with_ranks_that_the_deck_lacks_is_left_out_of_the_file():
    game = replace(game_of(hr.Among("5") | hr.Groups(3)), deck=hr.Deck("234", "cdh"))
    assert scores(game_from_text(game.to_toml())) == scores(game)


@pytest.mark.parametrize(
    ("entries", "message", "line"),
    [
        ("[]", r"\[1\]\.any: must be a list", 2),
        ("{ run = 5 }", r"\[1\]\.any: must be a list", 2),
        ('[{ run = 5 },\n"flush"]', r"\.any\[2\]: must be a table", 3),
        ("[{ run = 5 },\n{}]", r"\.any\[2\]: must be a table", 3),
        ("[{ run = 5 },\n{ rum = 5 }]", r"\.any\[2\]\.rum: unknown key", 3),
        ('[{ name = "y" }]', r"\.any\[1\]\.name: unknown key; the category has one name", 2),
        ("[{ gap = 1 }]", r"\.any\[1\]\.gap: has no meaning without run", 2),
        ('[{ run = 5 },\n{ ranks = ["Z"] }]', r"\.any\[2\]\.ranks: the deck has no rank 'Z'", 3),
        ('[{ run = 5 }, { run = 5, kicker = ["A"] }]', "kicker has no card to ask about", 2),
        (f"[{'{ run = 5 },' * 201}]", "201 alternatives; the limit is 200", 2),
        ("[{ any = " * 30 + "[]" + " }]" * 30, "nested past the limit of 20", 2),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_in_any_names_its_key_and_line(entries, message, line):
    text = f'ranking.categories = [\n{{ name = "x", any = {entries} }}, "high card"]'
    with pytest.raises(hr.RuleError, match=message) as caught:
        game_from_text(text)
    assert line_of(caught.value, text) == line


def test_brackets_that_multiply_out_too_far_are_refused_at_once():
    with pytest.raises(hr.RuleError, match="256 alternatives"):
        reduce(and_, [COLOUR] * 40)
