"""Rows of shuffled cards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.cards.reading import cards_left, check_room, check_supply, read_cards
from handrank.engine.budget import checked_seed
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import LimitError, whole_number
from handrank.kernel import native


def deal(
    half: HandScorer, count: int, cards: int, dead: Any, seed: int | None
) -> NDArray[np.uint8]:
    deck = half.deck
    count = whole_number(count, "count", 0, 2**40)
    cards = whole_number(cards, "cards", 1, 1000)
    gone = read_cards(deck, dead, numbers=True)
    check_supply(deck, [("the dead cards", gone)])
    check_room(deck, len(gone), cards)
    stock = b"".join(bytes([number]) * copies for number, copies in cards_left(deck, gone).items())
    try:
        rows = np.empty((count, cards), np.uint8)
    except MemoryError:
        raise LimitError(f"{count:,} rows of {cards} cards do not fit in memory") from None
    native.deal_rows(stock, catalog(deck).unlimited, checked_seed(seed), cards, rows)
    return rows
