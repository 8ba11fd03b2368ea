"""The quick calls about one hand give what the reference evaluator gives, field for field."""

import copy
import dataclasses
import pickle
from random import Random

import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.engine.engines import engine_for, find_engine
from handrank.rules.sizes import board_sizes, hole_sizes, subsets
from handrank.rules.words import category_of, describe
from tests.random_rules import KEYS, random_game, varied_game
from tests.support import GAMES, Reference

BOARD = "Ah 9c 9d 4s 2h"


def by_reference(reference, own, board):
    """The signature and, with no wild card, the cards that play and how many make the category."""
    judge, cards, game = reference.judges[0], own + board, reference.game
    if catalog(game.deck).wild_numbers & set(cards):
        return reference.signature(own, board), None, None
    found = []
    for places in subsets(game.use_hole, judge.ranking.size, len(own), len(board)):
        row = bytes(cards[place] for place in places)
        found.append((judge.best(row), sum(place >= len(own) for place in places), row))
    reading, _, row = max(found, key=lambda item: (item[0].signature, item[1]))
    playing = tuple(catalog(game.deck).card[row[place]] for place in reading.places)
    return reading.signature, playing, reading.made


def check_deals(game, random, count):
    reference, cards = Reference(game), catalog(game.deck)
    judge, evaluator = reference.judges[0], hr.Evaluator(game)
    for _ in range(count):
        size = random.choice(hole_sizes(game))
        shown = random.choice(board_sizes(game, size)) if game.board else 0
        if not cards.unlimited and size + shown > cards.size:
            continue
        dealt = bytes(reference.deal(random, size + shown))
        own, board = dealt[:size], dealt[size:]
        if sum(card in cards.wild_numbers for card in dealt) > 1:
            continue  # too slow for the reference
        signature, playing, made = by_reference(reference, own, board)
        objects = [[cards.card[card] for card in part] for part in (own, board)]
        quick = hr.evaluate(cards.write(own), cards.write(board) or None, game=game)
        assert quick.signature == signature
        assert quick.category == category_of(judge, signature)
        assert quick.description == describe(judge, signature)
        assert quick.score == evaluator.score(list(own), list(board) or None)
        assert quick.hole == tuple(objects[0])
        if playing:
            assert (quick.cards, quick.kickers) == (playing, playing[made:])
        assert vars(quick) == vars(hr.evaluate(*objects, game=game))


@pytest.mark.parametrize("name", GAMES)
def test_built_in_games_agree_with_the_reference(name):
    game = hr.game(name)
    check_deals(game, Random(name), 8 if game.use_hole else 30)


@pytest.mark.parametrize("key", [None, *KEYS])
@pytest.mark.parametrize("seed", range(3))
def test_random_rules_agree_with_the_reference(key, seed):
    random = Random(f"{key} {seed}")
    check_deals(varied_game(random, key) if key else random_game(random), random, 60)


def test_hands_of_the_same_ranks_each_show_their_own_cards():
    game = hr.game("holdem").with_category(hr.Category("four", hr.Suited(4)), above="one pair")
    texts = ["Kh 5d Kc 9s 2s", "2c Ks 9h Kd 5h", "Kh 5s Ks 9s 2s", "Ks 5s Kh 9s 2s"]
    assert [str(hr.evaluate(text, game=game))[:14] for text in texts] == [
        "Kh Kc 9s 5d 2s",
        "Ks Kd 9h 5h 2c",
        "Ks 9s 5s 2s Kh",
        "Ks 9s 5s 2s Kh",
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda: hr.evaluate("AsKd", BOARD),
        lambda: hr.showdown(["AsKd", None, "AcQd"], BOARD, contributions=[5, 1, 9]),
    ],
    ids=["hand", "showdown"],
)
def test_a_result_is_its_plain_dataclass_whatever_was_read_first(make):
    names = [field.name for field in dataclasses.fields(make())]
    plain, read_backwards = dataclasses.replace(make()), make()
    for name in reversed(names):
        getattr(read_backwards, name)
    for result in (make(), read_backwards, copy.copy(make()), pickle.loads(pickle.dumps(make()))):
        assert list(vars(result)) == names
        assert (vars(result), repr(result), hash(result)) == (vars(plain), repr(plain), hash(plain))
    assert b"Scale" not in pickle.dumps(make())
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(make(), names[0], None)


def test_the_vars_of_a_result_can_be_read_while_looping_over_them():
    for result in (hr.evaluate("AsKd", BOARD), hr.showdown(["AsKd", "AcQd"], BOARD)):
        names = [field.name for field in dataclasses.fields(result)]
        for reads in range(1, 5):
            looped = [name for name in vars(result) if all(vars(result) for _ in range(reads))]
            assert looped == names


def test_a_result_does_not_follow_a_list_that_changes_later():
    cards = ["As", "Kd", "Qh", "Jc", "Ts"]
    hand = hr.evaluate(cards)
    cards[0] = "2c"
    assert str(hand) == "As Kd Qh Jc Ts (straight, ace high)"


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: hr.evaluate("AsAs", BOARD), "As appears twice"),
        (lambda: hr.evaluate([1, 2, 3, 4, 5], game="digits"), "a face or a card number"),
        (lambda: hr.winners(["AsKd", "AsQd"], BOARD), "in hand 1 and hand 2"),
        (lambda: hr.winners(["AsKdQdJd2c", "AsKhQhJh3c"], strict=True), "As appears twice"),
        (lambda: hr.winners(["AsKdQdJd2c", "AcKhQhJh3c4c"]), "hand 2 has 6 cards"),
        (lambda: hr.winners([None, None], BOARD), "no hands"),
    ],
)
def test_what_the_kernel_declines_is_explained(call, why):
    with pytest.raises(hr.HandrankError, match=why):
        call()


def test_a_rule_file_is_read_again_and_a_game_is_found_by_identity(tmp_path):
    path = tmp_path / "mine.toml"
    for base in ("standard", "razz"):
        path.write_text(f'extends = "{base}"')
        assert find_engine(str(path)).game.ranking == hr.game(base).ranking
    games = [dataclasses.replace(hr.game("standard"), name=f"game {n}") for n in range(30)]
    assert [find_engine(game) is engine_for(game) for game in games] == [True] * 30
