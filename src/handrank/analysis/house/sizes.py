"""How many deals a question has, and whether its sums fit."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import comb, factorial, prod

from handrank.cards.deck import catalog
from handrank.cards.reading import cards_left
from handrank.engine.engines import engine_for
from handrank.rules.game import Game
from handrank.rules.house import dealer_hole, player_hole

#: The cards of the board and of the dealer that are in view.
View = tuple[int, int]

# Past this, some suits keep their names: a table of every hand for each renaming would be too much.
_MOST_RENAMED = 8_000_000


class Sizes:
    """`known` has every card that is out of the deck at the start. With none, it is all deals."""

    def __init__(self, game: Game, known: bytes = b"", start: View = (0, 0)) -> None:
        cards = catalog(game.deck)
        left = cards_left(game.deck, known)
        self.start = start
        self.unlimited = cards.unlimited
        self.kinds = len(left)
        self.physical = sum(left.values())
        self.most_copies = max(left.values(), default=1)
        #: The player's cards that are yet to be dealt, and all the dealer's.
        self.own = 0 if known else player_hole(game)
        self.dealer = dealer_hole(game)
        self.hands = self.different(self.own)
        labels = engine_for(game).high.suit_classes
        self.suits_swapped = len(labels)
        while self.suits_swapped > 4 and self._renamed(labels) > _MOST_RENAMED:
            self.suits_swapped -= 1
        touched = {cards.face[card][1] for card in known}
        self.renamings = _renamings(labels[: self.suits_swapped])
        free = [label for s, label in enumerate(labels[: self.suits_swapped]) if s not in touched]
        self.alike = max(Counter(free).values(), default=1)

    def _renamed(self, labels: Sequence[int]) -> int:
        return _renamings(labels[: self.suits_swapped]) * self.hands

    def different(self, count: int, gone: int = 0) -> int:
        """At most so many different sets of cards can be dealt."""
        multisets = comb(self.kinds + count - 1, count) if count else 1
        return multisets if self.unlimited else min(multisets, self.ways([count], gone))

    def ways(self, groups: Sequence[int], gone: int = 0) -> int:
        """To deal these groups in turn, counted as the kernel counts them."""
        if self.unlimited:
            return int(self.physical ** sum(groups))
        ways, left = 1, self.physical - gone
        for group in groups:
            ways *= comb(max(0, left), group)
            left -= group
        return ways

    def ways_after(self, views: Sequence[View]) -> int:
        """To finish a deal for one hand, from the first of these views through the others."""
        groups = [*new_cards(views), self.dealer - views[-1][1]]
        return self.ways(groups, self.own + sum(views[0]) - sum(self.start))

    def most_ways_of_a_hand(self) -> int:
        return factorial(self.own) if self.unlimited else int(self.most_copies**self.own)

    def saving(self, cards: int, earlier: int = 0) -> int:
        """Roughly how many deals of so many cards a class has, where others are in view already."""
        alike = max(1, self.alike - earlier)
        return max(1, min(factorial(alike), alike * cards))


def new_cards(views: Sequence[View]) -> list[int]:
    """The groups in which the cards come, from each view to the next."""
    pairs = pairwise(views)
    return [new - old for before, after in pairs for old, new in zip(before, after, strict=True)]


def _renamings(labels: Sequence[int]) -> int:
    return prod(map(factorial, Counter(labels).values()))
