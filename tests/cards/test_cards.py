import pickle

import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.engine.spelling import native_spelling
from tests.support import GAMES


def numbers(text, deck=None):
    return list(read_cards(deck or hr.Deck(), text))


@pytest.mark.parametrize(
    "text",
    ["AhTs", "AH TS", "ah 10s", "hA S10", "A♥ T♠", "♡A ♤10", "A♥️\u00a010♠️", "🂱🂪", "[ Ah, Ts ]",
     "['Ah', 'Ts']", "AH,0S", "Ah - Ts", "Ah/Ts"],
)  # fmt: skip
def test_every_spelling_gives_the_same_cards(text):
    assert numbers(text) == [50, 35]


def test_a_deck_drawn_from_the_52_keeps_their_numbers():
    assert numbers("6c As", hr.game("short-deck").deck) == [16, 51]
    assert numbers("Xx joker 🃏 X1 X2", hr.game("joker").deck) == [52] * 5
    assert numbers("As 2h", hr.Deck("A23", "sh")) == [51, 2]


def test_any_other_deck_numbers_in_its_own_order_with_jokers_next():
    deck = hr.Deck(["1", "2", "Page"], ["w", "p"], jokers=2)
    assert list(map(str, deck.cards)) == ["1w", "1p", "2w", "2p", "Pagew", "Pagep", "Xx"]
    assert numbers("PAGEp 1w joker", deck) == [5, 0, 6]


def test_numbers_are_refused_where_they_could_be_faces():
    with pytest.raises(hr.CardError, match="face or a card number"):
        hr.evaluate([1, 2, 3, 4, 5], game="digits")
    assert (
        hr.Evaluator("digits").describe(hr.Evaluator("digits").score([8] * 5))
        == "five of a kind, nines"
    )


def test_cards_that_could_be_split_two_ways_must_be_apart():
    deck = hr.Deck(list(range(1, 13)), [], "unlimited")
    assert numbers("1 12 11", deck) == [0, 11, 10]
    with pytest.raises(hr.CardError, match="needs spaces"):
        numbers("112", deck)


@pytest.mark.parametrize(
    ("text", "culprit"),
    [("Ah Kx", "'Kx'"), ("AhKxQh", "'Kx' in 'AhKxQh'"), ("1h", "'1h'"), ("Xx", "'Xx'")],
)
def test_a_misspelled_card_is_named(text, culprit):
    with pytest.raises(hr.CardError, match=culprit):
        numbers(text)


@pytest.mark.parametrize("name", GAMES)
def test_the_kernel_reads_every_spelling_as_python_does(name):
    deck = hr.game(name).deck
    texts = [
        *catalog(deck).spelling.numbers,
        *(text.upper() for text in catalog(deck).spelling.numbers),
    ]
    cards, widths = bytearray(16 * len(texts)), bytearray(len(texts))
    native_spelling(deck).encode_list(tuple(texts), cards, widths)
    assert set(widths) == {1}
    assert [[card] for card in cards[::16]] == [numbers(text, deck) for text in texts]


def test_cards_and_decks_are_values():
    assert pickle.loads(pickle.dumps((hr.Card("A", "h"), hr.Deck(jokers=1)))) == (
        hr.Card("A", "h"),
        hr.Deck(jokers=1),
    )
    with pytest.raises(AttributeError):
        hr.Deck().jokers = 1


def test_a_single_wild_card_given_as_text_is_told_to_come_in_a_list():
    with pytest.raises(hr.RuleError, match=r"give a list, as in \["):
        hr.Deck(wild="Jh")
