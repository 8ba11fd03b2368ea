import pytest

import handrank as hr


def category_of(cards, pattern, deck=None):
    ranking = hr.Ranking([hr.Category("yes", pattern), hr.Category("no")])
    return hr.evaluate(
        cards, game=hr.Game("test", deck or hr.Deck("2345JQA", "ch", copies=2), ranking)
    )


@pytest.mark.parametrize(
    ("pattern", "cards", "signature"),
    [
        (hr.Groups(2), "Qh Qc Qh 2c 3c", (2, 7, 7, 3, 2)),
        (hr.Groups(2, 2), "Qh Qc Qh Qc 3c", (1, 7, 7, 7, 7, 3)),
        (hr.Run(4), "Ah 2c 3c 4h Qh", (2, 4, 7)),
        (hr.Suited(4), "2h 3h 5h Jh Ac", (2, 6, 5, 3, 2, 8)),
        (hr.Run(3) & hr.Suited(3), "2h 3h 4c Jh Ac", (1, 8, 6, 4, 3, 2)),
        (hr.Run(3) & hr.Suited(3), "2h 3h 4c 4h Ac", (2, 4, 8, 4)),
        (hr.Groups(2) & hr.Among("J", "Q"), "Jh Jc Ah Ac 2c", (2, 6, 8, 8, 2)),
        (hr.Groups(2) & hr.Among("J", "Q"), "Jh Qc Ah Ac 2c", (1, 8, 8, 7, 6, 2)),
        (hr.Among("J", "Q"), "Qh Jc Jh Qc Jc", (2, 6, 6, 6, 7, 7)),
        (hr.Among("J", "Q"), "Jh Jc Qh Qc 2c", (1, 7, 7, 6, 6, 2)),
    ],
)
def test_patterns_joined_describe_the_same_cards(pattern, cards, signature):
    assert category_of(cards, pattern).signature == signature


def test_a_rank_pattern_is_handed_names_from_low_to_high_with_wilds_replaced():
    class Exactly(hr.RankPattern):
        def matches(self, ranks):
            return list(ranks) == ["2", "3", "J", "Q", "A"]

    assert (
        category_of("Ah Xx 2c Qh 3c", Exactly(), hr.Deck("2345JQA", "ch", jokers=1)).category.name
        == "yes"
    )


def test_a_wild_card_never_gives_a_flush_a_second_copy_of_a_card():
    class OneSuit(hr.CardPattern):
        def matches(self, cards):
            return len({card.suit for card in cards}) == 1

    for pattern in (hr.Suited(5), OneSuit()):
        assert category_of(
            "Ah Xx 2h Jh 3h", pattern, hr.Deck("2345JQA", "ch", jokers=1)
        ).signature == (2, 8, 7, 6, 3, 2)
    assert category_of(
        "Ah Xx 2h Jh 3h", hr.Suited(5), hr.Deck("2345JQA", "ch", 2, 1)
    ).signature == (2, 8, 8, 6, 3, 2)


def test_a_joker_is_the_lowest_face_of_a_positional_tie():
    game = hr.Game("test", hr.Deck("123", [], 4, 1), hr.game("digits").ranking)
    assert hr.winners(
        ["3 3 3 3 Xx", "Xx 3 3 3 3"],
        game=hr.Game("apart", game.deck, game.ranking, separate_decks=True),
    ) == ["Xx 3 3 3 3"]
    assert hr.evaluate("3 3 3 3 Xx", game=game).signature == (7, 0, 3, 3, 3, 3)


def test_a_new_category_leaves_the_old_game_alone_and_must_name_a_neighbour():
    digits = hr.game("digits")
    mine = digits.with_category(hr.Category("straight", hr.Run(5)), below="full house")
    assert [c.name for c in mine.ranking.categories[2:5]] == ["full house", "straight", "two pair"]
    assert len(digits.ranking.categories) == 7
    with pytest.raises(hr.RuleError, match="did you mean 'two pair'"):
        digits.with_category(hr.Category("straight", hr.Run(5)), above="two pairs")
    with pytest.raises(hr.RuleError, match="not a pattern"):
        hr.Category("odd", hr.RankPattern)
