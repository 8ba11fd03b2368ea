import pickle
import warnings
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

import handrank as hr
from handrank.engine.engines import engine_for

TARGET = 20
SUMS = Counter(map(sum, product(range(1, 10), repeat=5)))


class SumIs(hr.RankPattern):
    def __init__(self, total):
        self.total = total

    def matches(self, ranks):
        return sum(map(int, ranks)) == self.total


class SumIsTarget(hr.RankPattern):
    def matches(self, ranks):
        return sum(map(int, ranks)) == TARGET


class Palindrome(hr.CardPattern):
    def matches(self, cards):
        return cards == cards[::-1]


def digits_with(pattern, above="five of a kind"):
    return hr.game("digits").with_category(hr.Category("mine", pattern), above=above)


def count(game):
    return hr.census(game=game).counts["mine"]


def test_a_game_made_after_an_attribute_changes_sees_it_and_spoils_no_other():
    pattern = SumIs(20)
    old = digits_with(pattern)
    assert count(old) == SUMS[20] == 2826
    pattern.total = 21
    for game in (digits_with(pattern), digits_with(SumIs(21)), replace(old)):
        assert count(game) == SUMS[21] == 3195
        assert hr.evaluate("12369", game=game).category.name == "mine"
    assert count(digits_with(SumIs(20))) == 2826


def test_a_game_made_after_a_global_changes_sees_it(monkeypatch):
    old = digits_with(SumIsTarget())
    assert count(old) == 2826
    monkeypatch.setitem(globals(), "TARGET", 21)
    assert count(digits_with(SumIsTarget())) == 3195
    assert count(hr.Game("same ranking", old.deck, old.ranking)) == 3195


def test_a_game_in_use_keeps_its_hands_when_its_pattern_changes():
    pattern = SumIs(20)
    game = digits_with(pattern)
    before = [hr.evaluate(hand, game=game) for hand in ("12359", "11379")]
    pattern.total = 21
    after = [hr.evaluate(hand, game=game) for hand in ("12359", "11379")]
    assert [(h.category.name, h.score, h.cards, h.kickers) for h in after] == [
        (h.category.name, h.score, h.cards, h.kickers) for h in before
    ]


@pytest.mark.parametrize("half", ["ranking", "low"])
def test_a_game_made_after_a_tie_break_changes_sees_it(half):
    class Signed(hr.RankPattern):
        sign = 1

        def matches(self, ranks):
            return True

        def tie_break(self, ranks):
            return (self.sign * int(ranks[0]),)

    def scores():
        halves = {"ranking": hr.Ranking([hr.Category("any")], size=1)}
        halves[half] = hr.Ranking([hr.Category("any", Signed())], size=1)
        evaluator = hr.Evaluator(hr.Game("one", hr.Deck("123", []), hole=1, **halves))
        return [(evaluator.low or evaluator).score(card) for card in "123"]

    assert scores() == [1, 2, 3]
    Signed.sign = -1
    assert scores() == [3, 2, 1]


def test_a_copy_equals_its_game_and_shares_its_tables():
    game = digits_with(SumIs(20))
    copy = pickle.loads(pickle.dumps(game))
    assert copy == game == digits_with(SumIs(20))
    assert engine_for(copy) is engine_for(game)


@pytest.mark.parametrize("above", ["five of a kind", "four of a kind", "high card"])
def test_a_pattern_that_looks_for_order_is_told_that_cards_come_sorted(above):
    with pytest.warns(UserWarning, match="'mine'.*cannot see the order dealt") as caught:
        count(digits_with(Palindrome(), above))
    assert [warning.filename for warning in caught] == [__file__]


def test_a_pattern_that_matches_no_hand_is_told_the_likely_causes():
    with pytest.warns(UserWarning, match="matches no hand.*strings.*sorted.*`return` is missing"):
        assert count(digits_with(SumIs("20"))) == 0


def test_a_pattern_that_compares_with_a_list_is_told_of_the_tuple():
    with pytest.warns(UserWarning, match="in a tuple, which equals no list"):
        assert count(digits_with(lambda ranks: ranks == list("12345"))) == 0


@pytest.mark.parametrize(
    "slip", [lambda ranks: (rank in "13579" for rank in ranks), lambda ranks: map(int, ranks)]
)
def test_a_function_that_forgets_all_or_any_is_refused(slip):
    with pytest.raises(hr.RuleError, match=r"(?s)put it in all\(\) or any\(\).*'mine'"):
        count(digits_with(slip))


def test_a_pattern_that_rightly_takes_only_one_rank_gets_no_warning():
    with warnings.catch_warnings(action="error"):
        assert count(digits_with(SumIs(5))) == 1


@pytest.mark.parametrize("kind", [hr.RankPattern, hr.CardPattern])
@pytest.mark.parametrize("error", [ZeroDivisionError, TypeError, hr.DealError, hr.RuleError])
def test_a_pattern_that_raises_has_its_own_error_shown_with_the_hand(kind, error):
    class Raises(kind):
        def matches(self, hand):
            if "".join(map(str, hand)) == "12346":
                raise error("my slip")
            return True

    with pytest.raises(error, match=r"my slip\n.*'mine'.* 1 2 3 4 6"):
        hr.evaluate("11111", game=digits_with(Raises()))
