"""How many cards a hand and a board may hold, and which of them may play together."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from handrank.errors import DealError, counted, listed
from handrank.rules.ranking import Ranking, is_positional

if TYPE_CHECKING:
    from handrank.rules.game import Game

MAX_CARDS = 13


def hole_sizes(game: Game) -> Sequence[int]:
    """The numbers of own cards allowed, the usual one first."""
    assert not isinstance(game.hole, int)
    return game.hole


def rankings_of(game: Game) -> tuple[Ranking, ...]:
    return (game.ranking, game.low) if game.low else (game.ranking,)


def order_counts(game: Game) -> bool:
    """Whether the order in which cards are dealt can decide a tie."""
    return any(is_positional(ranking) for ranking in rankings_of(game))


def playing_size(game: Game) -> int:
    return max(game.ranking.size, game.low.size if game.low else 0)


def subsets(use_hole: int | None, size: int, own: int, board: int) -> list[tuple[int, ...]]:
    """The places, in a row of own cards and then the board, of each choice that may play."""
    if use_hole is None:
        return list(combinations(range(own + board), min(size, own + board)))
    return [
        mine + shared
        for mine in combinations(range(own), min(use_hole, own))
        for shared in combinations(range(own, own + board), min(size - use_hole, board))
    ]


def board_sizes(game: Game, own: int) -> range:
    """Any part of the board that lets a whole hand play."""
    return range(max(1, playing_size(game) - (game.use_hole or own)), game.board + 1)


def sizes_without_board(game: Game) -> Sequence[int]:
    """The usual one first. Where any cards may play, the board may be among a hand's cards."""
    if not game.board:
        return hole_sizes(game)
    if game.use_hole is not None:
        return hole_sizes(game) if game.use_hole == playing_size(game) else ()
    totals = (own + board for own in hole_sizes(game) for board in range(game.board, -1, -1))
    return list(dict.fromkeys(total for total in totals if total >= playing_size(game)))


def most_without_board(game: Game) -> int:
    """The most cards that one hand can be scored from."""
    if game.use_hole is not None:
        return max(hole_sizes(game))
    return max(hole_sizes(game)) + game.board if order_counts(game) else MAX_CARDS


def spoken(sizes: Sequence[int]) -> str:
    ordered = sorted(sizes)
    if len(ordered) > 2 and ordered[-1] - ordered[0] == len(ordered) - 1:
        return f"{ordered[0]} to {ordered[-1]}"
    return listed(ordered)


def check_board_fits(game: Game, board: int) -> None:
    if board and not game.board:
        raise DealError(f"{game.name} has no board; choose a game that has one, such as holdem")
    if board > game.board:
        raise DealError(f"the board has {board} cards, but {game.name} deals {game.board}")


def check_own_size(game: Game, own: int) -> None:
    if own not in hole_sizes(game):
        raise DealError(
            f"a hand has {counted(own, 'card')}, but {game.name} deals {spoken(hole_sizes(game))}"
        )


def check_scorable(game: Game, own: int, board: int) -> None:
    """Checks that one hand of this size has a score."""
    check_board_fits(game, board)
    if board:
        check_own_size(game, own)
        if board not in (allowed := board_sizes(game, own)):
            raise DealError(
                f"the board has {counted(board, 'card')}, but {game.name} needs {spoken(allowed)}"
            )
    elif game.use_hole is not None and game.use_hole < playing_size(game):
        raise DealError(f"{game.name} needs a board, given apart from the own cards")
    elif own < playing_size(game):
        advice = "; give a board" if game.board else ""
        raise DealError(
            f"a hand has {counted(own, 'card')}, but {playing_size(game)} must play{advice}"
        )
    elif own > most_without_board(game):
        raise DealError(
            f"a hand has {own} cards, but {game.name} takes at most {most_without_board(game)}"
        )


def check_deal_size(game: Game, own: int, board: int) -> None:
    """Checks a size for hands that face each other. Only a game of spare cards takes extra ones."""
    check_scorable(game, own, board)
    if max(hole_sizes(game)) + game.board == playing_size(game) and not game.board:
        check_own_size(game, own)


def completed_size(game: Game, held: int) -> int:
    """The size that a partial hand is filled to: the usual one, unless it is already past that."""
    if held > max(hole_sizes(game)):
        raise DealError(
            f"a hand has {held} cards, but {game.name} deals {spoken(hole_sizes(game))}"
        )
    usual = hole_sizes(game)[0]
    return usual if held <= usual else min(size for size in hole_sizes(game) if size >= held)
