"""A game against the house in scores: its qualifiers, and the nets as a table of whole numbers."""

import warnings
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from handrank.analysis.house.slips import likely_slips
from handrank.analysis.house.stakes import Outcome, Position, net_of, unit_net
from handrank.cards.card import JOKER
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.engine.engines import engine_for
from handrank.errors import DealError, LimitError
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.house import player_hole
from handrank.rules.ranking import weakest_first
from handrank.rules.rule_file import GameLike, game
from handrank.rules.sizes import order_counts

# The kernel's four parts of the dealer's hands, from the lowest, for a player's hand that is below
# the qualifier and for one that is not.
_PARTS_BELOW: Sequence[Outcome] = (("win", False), ("tie", False), ("lose", False), ("lose", True))
_PARTS_ABOVE: Sequence[Outcome] = (("win", False), ("win", True), ("tie", True), ("lose", True))
PARTS = len(_PARTS_ABOVE)


def house_game(chosen: GameLike) -> Game:
    """The game, if the solver can play it."""
    found = game(chosen)
    if not found.wagers:
        advice = "for its pay table, use payback" if found.pays else "give it [wagers.NAME]"
        raise DealError(
            f"{found.name} has no wagers, so it is no game against the house; {advice}, "
            "or choose a game such as three-card-poker"
        )
    for applies, what, remedy in (
        (found.low, "a low half", "low = false"),
        (found.draws, "draws", "deal.draws = false"),
        (order_counts(found), "ties that go by position", 'ranking.ties = "groups"'),
    ):
        if applies:
            raise DealError(
                f"{found.name} has {what}, which a game against the house cannot; set {remedy}"
            )
    for slip in likely_slips(found):
        warnings.warn(slip, stacklevel=3)
    return found


def lowest_score(game: Game, text: str) -> int:
    """Of a qualifier, or of what a choice needs."""
    scale = engine_for(game).high
    names = [category.name for category in weakest_first(game.ranking)]
    if text in names:
        return int(scale.bands[names.index(text)])
    cards, deck = read_cards(game.deck, text), catalog(game.deck)
    score = scale.scorer(len(cards)).score(cards)
    if any(card in deck.wild_numbers and deck.card[card] is not JOKER for card in cards):
        warnings.warn(
            f"{text!r} holds a wild card, so that lowest hand is {scale.category_name(score)}",
            stacklevel=1,
        )
    return score


def scorer_so_far(game: Game, board: int) -> native.Scorer:
    """For the player's cards with this much of the board, or else the least that gives a hand."""
    own = player_hole(game)
    least = game.ranking.size - (game.use_hole or own)
    return engine_for(game).high.scorer(own, max(board, least), game.use_hole)


class Nets:
    """What each ending nets. The kernel is given `whole`, where a net is `(n - offset) / unit`."""

    def __init__(self, game: Game, endings: Sequence[Position]) -> None:
        scale = engine_for(game).high
        text = (game.dealer or {}).get("qualifier")
        self.qualifier = 1 if text is None else lowest_score(game, text)
        #: The lowest score of each band. Hands of one band are paid alike.
        self.bands = sorted(s for s in {*scale.bands, self.qualifier} if s <= scale.top)
        #: By band, ending and part.
        self.exact: list[Fraction] = []
        for lowest in self.bands:
            category = scale.category_name(lowest)
            by_part = [
                [unit_net(wager, category, outcome) for wager in game.wagers.values()]
                for outcome in (_PARTS_BELOW if lowest < self.qualifier else _PARTS_ABOVE)
            ]
            self.exact += [net_of(ending, nets) for ending in endings for nets in by_part]
        self.unit = lcm(*{net.denominator for net in self.exact})
        # The same is added to every net, which changes no choice and keeps all sums above 0.
        self.offset = 1 - int(min(self.exact) * self.unit)
        self.whole = [int(net * self.unit) + self.offset for net in self.exact]
        if max(self.whole) >= 2**64:
            raise LimitError(
                f"the pays and stakes of {game.name} are too large or too fine: in their common "
                "unit the results span more than 2⁶⁴, which is the limit; round them"
            )

    def mean(self, total: int, deals: int) -> Fraction:
        """From the kernel's sum over so many deals."""
        return (Fraction(total, deals) - self.offset) / self.unit
