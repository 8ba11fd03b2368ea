import pickle
from collections import Counter
from random import Random

import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.engine.engines import engine_for
from tests.random_rules import KEYS, random_game, varied_game
from tests.support import Reference


@pytest.mark.filterwarnings("ignore:the pattern of the category")
@pytest.mark.parametrize("seed", range(42))
def test_each_score_has_the_count_that_dealing_gives(seed, kernel_path):
    random, key = Random(seed), [None, *KEYS][seed % (len(KEYS) + 1)]
    game = varied_game(random, key) if key else random_game(random)
    reference, write, own = Reference(game), catalog(game.deck).write, game.hole[0]
    deal = reference.deal(random, own + game.board + 1)
    held, board, dead = deal[: max(0, own - 3)], deal[own:-1], deal[-1:]
    scorer = engine_for(game).scorers(own, game.board)[0]
    draws = reference.draws(held + board + dead, own - len(held), reference.ordered)
    census = hr.census(holding=write(held), board=write(board), dead=write(dead), game=game)
    assert census.by_score == Counter(scorer.score(held + drawn + board) for drawn in draws)
    assert len(census.by_score) == census.distinct


@pytest.mark.parametrize(
    ("game", "distinct"), [("standard", 7462), ("holdem", 4824), ("digits", 9**5)]
)
def test_the_scores_add_up_to_the_categories(game, distinct):
    census, scale = hr.census(game=game), engine_for(hr.game(game)).high
    by_category = Counter()
    for score, count in census.by_score.items():
        by_category[scale.category_name(score)] += count
    assert by_category == census.counts
    assert list(census.by_score) == sorted(census.by_score)
    assert len(census.by_score) == distinct


def test_a_pickle_keeps_the_scores_even_of_a_game_that_cannot_be_pickled():
    game = hr.game("dice").with_category(hr.Category("9s", lambda r: "9" in r), above="one pair")
    census = hr.census(game=game)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(census))))
    assert (copy, copy.by_score) == (census, census.by_score)
    with pytest.raises(TypeError):
        copy.by_score[1] = 0


def test_the_vars_of_a_census_are_its_fields():
    census = hr.census(game="dice")
    for each in (census, pickle.loads(pickle.dumps(census))):
        assert hr.Census(**vars(each)) == census


def test_a_census_stored_without_scores_says_so():
    with pytest.raises(hr.DealError, match="take it again"):
        hr.Census({"any": 1}, 1, 1).by_score  # noqa: B018
