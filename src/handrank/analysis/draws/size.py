"""How large a draw's tables and numbers are, known before any is made."""

from dataclasses import dataclass
from math import comb, perm

from handrank.cards.deck import Deck, catalog
from handrank.errors import LimitError
from handrank.kernel import native
from handrank.rules.game import Game, source_of

MAX_BYTES = 10**9
_MAX_DEALS = 2**62
_BYTES_A_PLACE, _BYTES_A_DEAL = 12, 24


def supplies_of(deck: Deck) -> dict[int, int]:
    """Card number → copies, for the cards that the deck has."""
    return {number: copies for number, copies in sorted(catalog(deck).supply.items()) if copies}


@dataclass(frozen=True)
class DrawSize:
    #: What a message calls the game.
    name: str
    #: The different whole hands, and the different parts of one.
    hands: int
    parts: int
    #: The ways to deal a hand, and the most ways to draw to one, both counted in order.
    deals: int
    draws: int

    @classmethod
    def of(cls, game: Game, cards: int, ordered: bool) -> "DrawSize":
        deck, name = game.deck, source_of(game)
        supplies = supplies_of(deck).values()
        kinds, total, unlimited = len(supplies), sum(supplies), catalog(deck).unlimited
        if total**cards > _MAX_DEALS:
            raise LimitError(
                f"{name}: {cards} cards from a deck of {total:,} can be drawn in more ways than "
                "can be counted; use fewer cards, or a smaller deck"
            )
        if ordered:
            by_size = [comb(cards, held) * kinds**held for held in range(cards + 1)]
        elif unlimited or total > kinds:
            by_size = [comb(kinds + held - 1, held) for held in range(cards + 1)]
        else:
            by_size = [comb(kinds, held) for held in range(cards + 1)]
        deals = total**cards if unlimited else perm(total, cards)
        draws = deals if unlimited else perm(total - cards, min(cards, total - cards))
        return cls(name, by_size[-1], sum(by_size[:-1]), deals, draws)

    def width(self, largest: int, draws: int) -> int:
        """The bytes of a number that can hold a sum of `largest` over every way to draw."""
        needed = (largest * self.draws**draws).bit_length()
        for width in native.DRAW_WIDTHS:
            if needed <= 8 * width:
                return width
        raise LimitError(
            f"{self.name}: exact values would need numbers of {needed:,} bits, and the limit "
            f"is {8 * native.DRAW_WIDTHS[-1]:,}; use fewer draws, or pays with fewer digits"
        )

    def check_memory(self, row_bytes: int, draws: int, renamings: int) -> None:
        # Many hands repeat a suit's ranks or lack a suit, and so have fewer renamings.
        sharing = max(1, renamings // 2)
        # Each further draw adds a row for every part, and holds copies of the last while it does.
        copies = 1 if draws == 1 else 3 * draws
        rows = copies * self.parts * row_bytes + self.hands * _BYTES_A_DEAL
        needed = rows // sharing + _BYTES_A_PLACE * (self.parts + self.hands)
        if needed > MAX_BYTES:
            raise LimitError(
                f"{self.name}: there are {self.hands:,} different hands to draw to, whose tables "
                f"would take {needed / 1e9:,.1f} GB, and the limit is {MAX_BYTES / 1e9:.0f} GB; "
                "use fewer cards, a smaller deck, or fewer draws"
            )
