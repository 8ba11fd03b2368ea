"""A game as a draw sees it: no board, a number of draws, and perhaps a pay table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import lcm

from handrank.analysis.draws.pay_function import PayFunction, pays_by_score
from handrank.engine.engines import engine_for
from handrank.errors import DealError
from handrank.rules.game import Game
from handrank.rules.pays import checked_pays
from handrank.rules.ranking import is_positional, weakest_first
from handrank.rules.rule_file import GameLike, choose_game

Pays = Mapping[str, int | float | Fraction | Decimal | str] | PayFunction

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
    #: Whether `pays` is by score, from 0, because hands of one category are paid differently.
    by_score: bool = False

    @property
    def ordered(self) -> bool:
        """Whether a card's position can change what a hand is worth. It changes no category."""
        return (self.pays is None or self.by_score) and is_positional(self.game.ranking)


def draw_game(chosen: GameLike | None, pays: Pays | None, *, draws_if_unset: int) -> DrawGame:
    game = choose_game(DEFAULT_GAME if chosen is None else chosen)
    if game.wagers and not game.pays and pays is None and not draws_if_unset:
        raise DealError(
            f"{game.name} is played against the house, with wagers in place of a pay table; "
            "its return comes from edge (handrank edge, or hr.edge)"
        )
    if game.board:
        raise DealError(
            f"{game.name} has a board, and draws and pay tables are for games in which every card "
            f"is the player's own; choose one such as {DEFAULT_GAME} or standard"
        )
    draws = draws_if_unset if game.draws is None else game.draws
    names = tuple(category.name for category in weakest_first(game.ranking))
    if not callable(pays):
        table = {**game.pays, **({} if pays is None else checked_pays(game.ranking, pays))}
        if not table:
            return DrawGame(game, draws, names, None, 1)
        return DrawGame(game, draws, names, *_whole([table.get(name, 0) for name in names]))
    asked, scale = pays_by_score(game, pays), engine_for(game).high
    paid = {(scale.strength(score), pay) for score, pay in asked.items()}
    by_strength = dict(paid)
    if len(by_strength) == len(paid):  # it is a pay table after all, which is less work
        by_category = [by_strength.get(strength, 0) for strength in range(1, len(names) + 1)]
        return DrawGame(game, draws, names, *_whole(by_category))
    by_score = [asked.get(score, 0) for score in range(scale.top + 1)]
    return DrawGame(game, draws, names, *_whole(by_score), by_score=True)


def _whole(pays: Sequence[int | Fraction]) -> tuple[tuple[int, ...], int]:
    """Their numerators over a common denominator, and that."""
    denominator = lcm(*{pay.denominator for pay in pays})
    return tuple(pay.numerator * (denominator // pay.denominator) for pay in pays), denominator
