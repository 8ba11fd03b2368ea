"""What each choice is worth, for the cards in view."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from handrank.analysis.house.scores import house_game, lowest_score, scorer_so_far
from handrank.analysis.house.solving import Dealt, Solver
from handrank.analysis.house.stakes import Position, after_choice, check_positions, first_position
from handrank.cards.reading import Cards, as_list, check_room, check_supply, read_cards, read_part
from handrank.display.report import Column, Printable, Report, Table
from handrank.errors import DealError, counted, listed, quoted, suggestion
from handrank.kernel import native
from handrank.rules import house
from handrank.rules.game import Game
from handrank.rules.house import dealer_hole, in_view, name_of, need_of, player_hole
from handrank.rules.rule_file import GameLike


@dataclass(frozen=True, repr=False)
class Choice(Printable):
    """`value` is the mean net of the whole deal, with best play from here on."""

    name: str
    value: Fraction

    def _report(self) -> Report:
        return Choices([self])._report()


class Choices(Printable, tuple[Choice, ...]):
    """Those that are open, best first."""

    def _report(self) -> Report:
        columns = [Column("choice"), Column("value", "{:+.6f}".format, right=True)]
        table = Table(columns, [[choice.name, float(choice.value)] for choice in self])
        data = [{"name": c.name, "value": c.value, "exact_value": str(c.value)} for c in self]
        return Report([table, "A value is the mean net of the whole deal."], data)


def choices(
    cards: Cards,
    board: Cards | None = None,
    *,
    game: GameLike,
    dealer: Cards | None = None,
    after: Sequence[str] | str | None = None,
    dead: Cards | None = None,
    threads: int | None = None,
) -> Choices:
    """The choices that are open, best first. The cards given tell the round.

    `after` names the earlier choices, and is needed only where there are several ways to get there.

    >>> [(c.name, str(c.value)) for c in choices("As7c", "Kd9h5c3s2d", game="ultimate-holdem")]
    [('raise 1', '-1663/990'), ('fold', '-2')]
    """
    rules = house_game(game)
    dealt = _read_deal(rules, cards, board, dealer, dead)
    if isinstance(after, str):
        after = [after]
    names = None if after is None else as_list(after, "earlier choices")
    number = _round_of(rules, dealt, names)
    position = _only_way_to(rules, dealt, number) if names is None else _after(rules, dealt, names)
    round_ = rules.rounds[number]
    offered = [choice for choice in round_["choices"] if _is_open(rules, dealt, round_, choice)]
    positions = [after_choice(rules, position, choice) for choice in offered]
    values = Solver(rules, rules.rounds[number + 1 :], positions, dealt).solve(threads).means
    found = map(Choice, map(name_of, offered), values)
    return Choices(sorted(found, key=lambda choice: -choice.value))


def _read_deal(
    game: Game, cards: Cards, board: Cards | None, dealer: Cards | None, dead: Cards | None
) -> Dealt:
    if not game.rounds:
        raise DealError(f"{game.name} has no rounds, and so no choices; edge gives its return")
    own = read_cards(game.deck, cards)
    if len(own) != player_hole(game):
        raise DealError(
            f"a hand has {counted(len(own), 'card')}, but {game.name} deals {player_hole(game)}"
        )
    others = {"the board": board, "the dealer's cards": dealer, "the dead cards": dead}
    parts = {name: read_part(game.deck, given, name) for name, given in others.items()}
    check_supply(game.deck, [("the hand", own), *parts.items()])
    dealt = Dealt(own, *parts.values())
    to_come = game.board - len(dealt.board) + dealer_hole(game) - len(dealt.seen)
    check_room(game.deck, sum(map(len, dealt)), to_come)
    return dealt


def _round_of(game: Game, dealt: Dealt, earlier: Sequence[str] | None) -> int:
    """Counted from 0. Where several rounds show the same cards, it is the first, or the next."""
    views, given = list(map(in_view, game.rounds)), (len(dealt.board), len(dealt.seen))
    if given not in views:
        shown = listed(dict.fromkeys(_in_words(game, view) for view in views))
        raise DealError(
            f"no round of {game.name} shows {_in_words(game, given)}; its rounds show {shown}"
        )
    if earlier is None:
        return views.index(given)
    if given not in views[len(earlier) : len(earlier) + 1]:
        raise DealError(
            f"after names {counted(len(earlier), 'choice')}, but these cards are seen after "
            f"{listed(number for number, view in enumerate(views) if view == given)}; "
            "name one for each earlier round"
        )
    return len(earlier)


def _in_words(game: Game, view: tuple[int, int]) -> str:
    words = []
    if game.board or view[0]:
        words.append(counted(view[0], "board card"))
    if in_view(game.rounds[-1])[1] or view[1]:
        words.append(f"{view[1]} of the dealer's cards")
    return " and ".join(words) or "only the player's own cards"


def _is_open(game: Game, dealt: Dealt, round_: house.Table, choice: house.Table | str) -> bool:
    """An earlier round saw the first cards of the board, as they are given."""
    if (need := need_of(choice)) is None:
        return True
    board = dealt.board[: in_view(round_)[0]]
    scorer = scorer_so_far(game, len(board))
    return native.already_makes(scorer, dealt.own, board, lowest_score(game, need))


def _after(game: Game, dealt: Dealt, names: Sequence[str]) -> Position:
    position = first_position(game)
    for number, (round_, name) in enumerate(zip(game.rounds, names, strict=False), 1):
        known = list(map(name_of, round_["choices"]))
        if not isinstance(name, str) or name not in known:
            hint = suggestion(name, known)
            raise DealError(f"after: round {number} has no choice {quoted(name)}; {hint}")
        choice = round_["choices"][known.index(name)]
        if not _is_open(game, dealt, round_, choice):
            raise DealError(
                f"after: {name!r} needs {need_of(choice)}, which the cards did not make"
            )
        position = after_choice(game, position, choice)
        if not position.may_choose:
            raise DealError(f"after: {name!r} leaves no more choices")
    return position


def _only_way_to(game: Game, dealt: Dealt, number: int) -> Position:
    """Ways that lead to the same stakes count as one."""
    ways: dict[Position, list[str]] = {first_position(game): []}
    for round_ in game.rounds[:number]:
        offered = [choice for choice in round_["choices"] if _is_open(game, dealt, round_, choice)]
        further: dict[Position, list[str]] = {}
        for position, names in ways.items():
            for choice in offered:
                if (reached := after_choice(game, position, choice)).may_choose:
                    further.setdefault(reached, [*names, name_of(choice)])
            check_positions(game, len(further))
        ways = further
    if not ways:
        raise DealError(f"these cards cannot reach round {number + 1} of {game.name}")
    position, names = next(iter(ways.items()))
    if len(ways) > 1:
        flags = " ".join(f'--after "{name}"' for name in names)
        raise DealError(
            f"there are several ways to reach round {number + 1} of {game.name}; "
            f"name the earlier choices, as in after={names!r}, or {flags}"
        )
    return position
