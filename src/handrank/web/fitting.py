"""After a change of game, keeps as much of what was typed as the new game can deal."""

from collections import Counter
from contextlib import suppress

from handrank.analysis.players import MAX_PLAYERS
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.errors import HandrankError, whole_number
from handrank.rules.game import Game
from handrank.rules.sizes import MAX_CARDS
from handrank.web.fields import read_player
from handrank.web.question import Answer, Question

_MOST_PLACES = MAX_PLAYERS + 3


def fit(question: Question) -> Answer:
    """Each of `places` has a `text`, and may have a `size`, `takes_range`, and `follows`.

    A board that follows another may begin with the same cards.
    """
    game = question.game
    deck = catalog(game.deck)
    dealt: Counter[int] = Counter()
    texts, left_out = [], []
    kept: list[int] = []
    for place in question.parts("places", _MOST_PLACES):
        text = place.text("text")
        cards, unread = _cards_and_rest(game, text)
        if unread and place.fields.get("takes_range") and _is_range(game, text):
            texts.append(text)
            continue
        size = place.fields.get("size")
        size = len(cards) if size is None else whole_number(size, "size", 0, MAX_CARDS)
        earlier = kept if place.fields.get("follows") else []
        kept = []
        for card in cards:
            is_shared = earlier[: len(kept) + 1] == [*kept, card]
            is_left = deck.unlimited or dealt[card] < deck.supply[card]
            if len(kept) < size and (is_shared or is_left):
                kept.append(card)
                dealt[card] += not is_shared
            else:
                unread.append(deck.write([card]))
        texts.append(deck.write(kept) if unread else text)
        left_out += unread
    return {"texts": texts, "left_out": left_out}


def _cards_and_rest(game: Game, text: str) -> tuple[list[int], list[str]]:
    cards: list[int] = []
    rest = []
    for word in text.split():
        try:
            cards += read_cards(game.deck, word)
        except HandrankError:
            rest.append(word)
    return cards, rest


def _is_range(game: Game, text: str) -> bool:
    with suppress(HandrankError):
        given = read_player(game, text).range
        return given is None or len(given) > 0
    return False
