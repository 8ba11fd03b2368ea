"""Ranks, suits and decks in words."""

from handrank.cards.deck import Deck, catalog
from handrank.errors import counted, listed

_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_NUMBER_WORDS = {str(number): word for number, word in enumerate(_NUMBERS.split())}
_LETTER_WORDS = {"T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUIT_WORDS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_MOST_LISTED = 4


def rank_word(deck: Deck, name: str) -> str:
    """`K` is a king, except in a deck that is an alphabet."""
    letters = {rank.upper() for rank in deck.ranks if len(rank) == 1 and rank.isalpha()}
    if len(letters) == len(deck.ranks) and not letters.issubset(_LETTER_WORDS):
        return name
    return _NUMBER_WORDS.get(name) or _LETTER_WORDS.get(name.upper(), name)


def plural(word: str) -> str:
    if word[1:] and word.endswith("y") and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word[1:] and word.endswith(("x", "s", "ch", "sh")) else "s")


def with_article(word: str) -> str:
    if len(word) == 1:
        return f"{'an' if word.upper() in 'AEFHILMNORSX' else 'a'} {word}"
    return f"{'an' if word[0].lower() in 'aeiou' and word != 'one' else 'a'} {word}"


def suit_beats(deck: Deck, better: str, worse: str) -> str:
    if all(suit.lower() in _SUIT_WORDS for suit in deck.suits):
        return f"{_SUIT_WORDS[better.lower()]} beat {_SUIT_WORDS[worse.lower()]}"
    return f"suit {better} beats suit {worse}"


def deck_in_words(deck: Deck) -> str:
    """Such as `53 cards, joker wild`, or `52 cards, 3 of As, no 2c or 2d`."""
    cards = catalog(deck)
    parts = [counted(cards.size, "card")]
    if cards.unlimited:
        parts = [f"faces {deck.ranks[0]} to {deck.ranks[-1]}"]
    changed = {card: copies for card, copies in deck.counts.items() if copies != deck.copies}
    if len(changed) > _MOST_LISTED:
        parts.append("uneven")
    else:
        parts += [f"{copies} of {card}" for card, copies in changed.items() if copies]
        if absent := [card for card, copies in changed.items() if not copies]:
            parts.append(f"no {listed(absent)}")
    wilds = ["joker"] * bool(deck.jokers) + [f"{rank}s" for rank in cards.wild_ranks]
    if wilds := [*wilds, *cards.wild_cards]:
        limit = f" (bug: {listed(deck.wild_as)})" if deck.wild_as else ""
        parts.append(f"{listed(wilds, 'and')} wild{limit}")
    return ", ".join(parts)
