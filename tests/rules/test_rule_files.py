import re

import pytest

import handrank as hr
from handrank.rules.rule_text import rule_text
from tests.support import GAMES, ROOT


@pytest.mark.parametrize("name", [*GAMES, *sorted((ROOT / "examples").glob("*.toml"))])
def test_a_printed_rule_file_reads_back_as_the_same_game(name, load):
    assert load(rule_text(hr.game(name))) == hr.game(name)


@pytest.mark.parametrize("ranks", ["9TJQKA", "23456"])
def test_a_game_that_inherits_ranks_its_deck_lacks_prints_a_file_of_equal_scores(load, ranks):
    game = load(f'extends = "double-double-bonus"\n[deck]\nranks = {list(ranks)}')
    text = rule_text(game)
    again = load(text, "again.toml")
    ours, theirs = (dict(hr.census(game=g).counts) for g in (game, again))
    left_out = ours.keys() - theirs.keys()
    assert left_out and all(f'# "{name}" is left out' in text for name in left_out)
    assert ours == theirs | dict.fromkeys(left_out, 0)
    assert again.pays == {name: pay for name, pay in game.pays.items() if name in theirs}
    hand = [rank + "s" for rank in ranks[:5]]
    assert hr.evaluate(hand, game=game).score == hr.evaluate(hand, game=again).score


def test_omitted_keys_are_those_of_five_card_poker_with_one_deck(load):
    assert load("") == hr.Game("mine", hr.Deck(), hr.game("standard").ranking)


def test_extends_takes_a_path_from_the_file_and_replaces_single_keys(load):
    load('extends = "omaha-hi-lo"\n[deck]\njokers = 1', "base.toml")
    game = load('extends = "base.toml"\nlow = false\n[deal]\nuse_hole = false')
    assert (game.deck.jokers, game.hole, game.use_hole, game.low) == (1, (4, 5, 6), None, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_however_it_was_saved(load, encoding):
    assert load('name = "café"\r\n', encoding=encoding).name == "café"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[deck]\njoker = 1", "deck.joker: unknown key; did you mean 'jokers'?"),
        ("jokers = 1", "jokers: unknown key; it belongs under [deck]"),
        ('extends = "holdum"', "extends: unknown game 'holdum'; did you mean 'holdem'?"),
        ('extends = ""', "extends: unknown game ''"),
        ('extends = "mine.toml"', "a cycle of extends"),
        ('[deck]\ncopies = "three"', "deck.copies: must be a whole number"),
        ('[deck]\nwild = ["Z"]', "deck.wild: the deck has no rank 'Z'"),
        ('[deck]\nranks = "2345"', "deck.ranks: must be a list"),
        ('[ranking]\nties = "group"', "ranking.ties: cannot be 'group'; did you mean 'groups'?"),
        ('[ranking]\nwheel = "yes"', "ranking.wheel: must be true or false"),
        ('[ranking]\ncategories = ["strait"]', "did you mean 'straight'?"),
        ('[ranking]\ncategories = [{name = "a", group = [2]}]', "categories[1].group: unknown key"),
        (
            '[ranking]\ncategories = [{name = "a", groups = 2}]',
            "categories[1].groups: must be a list",
        ),
        ('[ranking]\ncategories = ["one pair"]', "has no category"),
        ("[ranking]\nsuit_order = true", 'ranking.suit_order: must be a list such as ["c", "d"'),
        ("[deal]\nhole = 3", "ranking.size: 5 cards must play"),
        ('[low]\nqualifier = "Z"', "low.qualifier: the deck has no rank 'Z'"),
        ("[deck", "is not valid TOML"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 200_000, "larger than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_the_file_the_key_and_a_remedy(load, text, message):
    with pytest.raises(hr.RuleError, match=r"mine\.toml: .*" + re.escape(message)):
        load(text)


def test_compiling_finds_even_a_rare_hand_with_no_category():
    class NotFourAces(hr.RankPattern):
        def matches(self, ranks):
            return ranks.count("A") < 4

    game = hr.Game("gappy", hr.Deck("9TJQKA"), hr.Ranking([hr.Category("most", NotFourAces())]))
    with pytest.raises(hr.RuleError, match=r"the hand (.. )?A. A. A. A.( ..)? has no category"):
        hr.Evaluator(game)


def test_rules_too_large_are_refused_with_the_size_and_the_limit(load):
    game = load(f"[deck]\nranks = {list(range(1, 33))}\n[deal]\nhole = 7\n[ranking]\nsize = 7")
    with pytest.raises(hr.LimitError, match=r"mine\.toml: .*[\d,]+ classes of hand.*1,200,000"):
        hr.Evaluator(game)


def test_with_a_joker_neither_order_of_two_pair_and_trips_follows_rarity():
    usual = hr.census(game="joker").counts
    swapped = hr.census(game=ROOT / "examples/joker-swapped.toml").counts
    assert (usual["three of a kind"], usual["two pair"]) == (137_280, 123_552)
    assert (swapped["two pair"], swapped["three of a kind"]) == (205_920, 54_912)
