"""A deck's spellings, for the kernel to read text by."""

from functools import lru_cache

from handrank.cards.deck import Deck, catalog
from handrank.kernel import native


@lru_cache(maxsize=24)
def native_spelling(deck: Deck) -> native.Spelling:
    numbers = catalog(deck).spelling.numbers
    return native.Spelling(
        list(numbers), bytes(numbers.values()), catalog(deck).spelling.run_together
    )
