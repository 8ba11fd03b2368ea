"""From text to card numbers, and back."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.cards.reading import check_supply, read_cards
from handrank.engine.batches.hands import (
    CHUNK,
    HandBatch,
    Numbers,
    as_batch,
    in_row,
    read_row,
    widths_of,
)
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import DealError, counted


def encode(half: HandScorer, texts: Any) -> NDArray[np.uint8]:
    if isinstance(texts, str):
        numbers = read_cards(half.deck, texts)
        check_supply(half.deck, [("the hand", numbers)])
        return np.array(list(numbers), np.uint8)
    return encoded(half, as_batch(half.deck, texts))


def encoded(half: HandScorer, rows: HandBatch) -> NDArray[np.uint8]:
    out = np.empty((len(rows), 0), np.uint8)
    for start in range(0, len(rows), CHUNK):
        chunk = rows.chunk(start, min(start + CHUNK, len(rows)), 1)
        widths = widths_of(chunk)
        if not start:
            out = np.empty((len(rows), widths[0]), np.uint8)
        cards, width = chunk[0][:, : out.shape[1]], out.shape[1]
        wrong = (widths != width) | (widths == 0) | (widths == 255) | _undealable(half, cards)
        if wrong.any():
            row = start + int(wrong.argmax())
            with in_row(row, rows.item(row)):
                numbers = read_row(half.deck, rows.item(row))
                check_supply(half.deck, [("the hand", numbers)])
                wanted = f"row 0 has {width}" if row else "a row holds 1 to 254"
                raise DealError(f"has {counted(len(numbers), 'card')}, but {wanted}")
        out[start : start + CHUNK] = cards
    return out


def _undealable(half: HandScorer, cards: Numbers) -> NDArray[np.bool_]:
    supply = np.zeros(256, np.uint8)
    supply[list(catalog(half.deck).supply)] = list(catalog(half.deck).supply.values())
    columns = np.where((cards < 0) | (cards > 254), 255, cards.astype(np.int16)).T.astype(
        np.uint8, order="C"
    )
    wrong = np.zeros(len(cards), bool)
    for place, column in enumerate(columns):
        earlier = (
            0 if catalog(half.deck).unlimited else (columns[:place] == column).sum(0, np.uint8)
        )
        wrong |= supply[column] <= earlier
    return wrong


def decode(half: HandScorer, array: Any) -> str | list[str]:
    deck = half.deck
    is_sequence = isinstance(array, list | tuple | np.ndarray) and getattr(array, "ndim", 1) > 0
    if is_sequence and len(array) and np.isscalar(array[0]):
        row = array.tolist() if isinstance(array, np.ndarray) else array
        return catalog(deck).write(read_cards(deck, row, numbers=True))
    names = {number: str(card) for number, card in catalog(deck).card.items()}
    joint = "" if all(len(name) == 1 for name in names.values()) else " "
    cards = encoded(half, as_batch(deck, array))
    return [joint.join([names[number] for number in row.tobytes()]) for row in cards]
