"""Where the player's choices lead, and what is won or lost there."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from handrank.errors import LimitError
from handrank.rules.game import Game
from handrank.rules.house import BY_CATEGORY, FOLD, THE_REST, Table, in_view, need_of

MAX_POSITIONS = 2000

#: How the hands compare for the player, named as a wager's keys are, and if the dealer qualifies.
Outcome = tuple[str, bool]


class Position(NamedTuple):
    """All that the choices so far mean for the rest of the deal."""

    #: By wager. After a fold only the total matters, and it is all that is kept.
    stakes: tuple[Fraction, ...]
    may_choose: bool = True
    folded: bool = False

    @property
    def total(self) -> Fraction:
        return sum(self.stakes, Fraction(0))


class Step(NamedTuple):
    """A round, or a moment with nothing to choose."""

    board: int
    seen: int
    #: By position: each choice's place among the next step's positions, and what it needs.
    moves: Sequence[Sequence[tuple[int, str | None]]]
    exits: int

    @staticmethod
    def waiting(board: int, seen: int, positions: int) -> "Step":
        return Step(board, seen, [[(place, None)] for place in range(positions)], positions)


def first_position(game: Game) -> Position:
    return Position(tuple(Fraction(wager.get("stake", 0)) for wager in game.wagers.values()))


def after_choice(game: Game, position: Position, choice: Table | str) -> Position:
    if isinstance(choice, str):
        assert choice == FOLD
        return Position((position.total,), may_choose=False, folded=True)
    bet = choice.get("bet", {})
    held = zip(game.wagers, position.stakes, strict=True)
    return Position(tuple(stake + bet.get(name, 0) for name, stake in held), not choice.get("last"))


def steps_through(
    game: Game, rounds: Sequence[Table], positions: Sequence[Position]
) -> tuple[list[Step], Sequence[Position]]:
    """A step for each round, and the positions in which the deal may end."""
    steps = []
    for round_ in rounds:
        places: dict[Position, int] = {}
        moves = []
        for position in positions:
            ends = _ends(game, round_, position)
            moves.append([(places.setdefault(end, len(places)), need) for end, need in ends])
            check_positions(game, len(places))
        steps.append(Step(*in_view(round_), moves, len(places)))
        positions = list(places)
    return steps, positions


def _ends(game: Game, round_: Table, position: Position) -> list[tuple[Position, str | None]]:
    """Where each choice leads, and what it needs. A player who has no more choices stays put."""
    if not position.may_choose:
        return [(position, None)]
    return [(after_choice(game, position, choice), need_of(choice)) for choice in round_["choices"]]


def check_positions(game: Game, count: int) -> None:
    if count > MAX_POSITIONS:
        raise LimitError(
            f"the choices of {game.name} lead to more than {MAX_POSITIONS:,} different sets of "
            "stakes, which is the limit; offer fewer sizes of bet"
        )


def unit_net(wager: Table, category: str, outcome: Outcome) -> Fraction:
    """For a unit on this wager, where the player has not folded."""
    compared, qualifies = outcome
    rule = compared if qualifies else wager.get("unqualified", compared)
    if rule == "tie":
        rule = wager.get("tie", 0)
    net = _pay(wager, rule, category) if isinstance(rule, str) else rule
    return Fraction(net + _pay(wager, "bonus", category))


def _pay(wager: Table, key: str, category: str) -> Fraction:
    pay = wager.get(key, BY_CATEGORY[key])
    if isinstance(pay, Mapping):
        pay = pay.get(category, pay.get(THE_REST, BY_CATEGORY[key]))
    return Fraction(pay)


def net_of(position: Position, unit_nets: Sequence[Fraction]) -> Fraction:
    if position.folded:
        return -position.total
    return sum(map(Fraction.__mul__, position.stakes, unit_nets), Fraction(0))
