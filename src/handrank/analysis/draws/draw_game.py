"""A game as a draw sees it: no board, a number of draws, and perhaps a pay table."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import lcm

from handrank.errors import DealError
from handrank.rules.game import Game
from handrank.rules.pays import checked_pays
from handrank.rules.ranking import is_positional, weakest_first
from handrank.rules.rule_file import GameLike, choose_game

Pays = Mapping[str, int | float | Fraction | Decimal | str]

DEFAULT_GAME = "jacks-or-better"


@dataclass(frozen=True)
class DrawGame:
    game: Game
    draws: int
    #: The categories, weakest first.
    names: tuple[str, ...]
    #: Their pays, in `1 / denominator`s of the stake. None if there is no pay table.
    pays: tuple[int, ...] | None
    denominator: int

    @property
    def ordered(self) -> bool:
        """Whether a card's position can change what a hand is worth. It changes no category."""
        return self.pays is None and is_positional(self.game.ranking)


def draw_game(chosen: GameLike | None, pays: Pays | None, *, draws_if_unset: int) -> DrawGame:
    game = choose_game(DEFAULT_GAME if chosen is None else chosen)
    if game.board:
        raise DealError(
            f"{game.name} has a board, and draws and pay tables are for games in which every card "
            f"is the player's own; choose one such as {DEFAULT_GAME} or standard"
        )
    draws = draws_if_unset if game.draws is None else game.draws
    names = tuple(category.name for category in weakest_first(game.ranking))
    table = {**game.pays, **({} if pays is None else checked_pays(game.ranking, pays))}
    denominator = lcm(*(pay.denominator for pay in table.values()))
    whole = {name: pay.numerator * (denominator // pay.denominator) for name, pay in table.items()}
    by_strength = tuple(whole.get(name, 0) for name in names) if table else None
    return DrawGame(game, draws, names, by_strength, denominator)
