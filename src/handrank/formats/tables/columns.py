"""Which columns of a table hold the hands and the board. Where that is not plain, it asks."""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.errors import InputError, listed
from handrank.formats.lines.rules import LineRules
from handrank.formats.tables import names
from handrank.formats.tables.grouping import group_cards
from handrank.formats.tables.names import STREETS, label
from handrank.formats.tables.roles import ASK, ASK_BOTH, find_hands, is_apart, may_be_board
from handrank.formats.tables.sample import Sample

_STREET_SIZES = {"flop": 3, "turn": 1, "river": 1}


class Columns(NamedTuple):
    seats: list[list[int]]  # the columns of each
    names: list[str]
    board: list[int]  # in the order dealt
    board_sizes: list[int]  # the cards due in each of its columns, or 0 for any number
    # Passed over only because no cards were seen in them: some were empty, and some held text.
    blank: list[int]
    watched: list[int]
    folds: list[int]  # named for folding, with words or flags in them, which take no seat out

    def summary(self, header: Sequence[str]) -> str:
        def group(cells: Sequence[int]) -> str:
            if len(cells) > 2 and cells[-1] - cells[0] == len(cells) - 1:
                return f"{label(header, cells[0])} to {label(header, cells[-1])}"
            return "+".join(label(header, cell) for cell in cells)

        seats = [*map(group, self.seats[:12]), *["more"] * (len(self.seats) > 12)]
        board = [label(header, cell) for cell in self.board[:12]]
        summary = f"taking hands from {listed(seats, 'and')}"
        return summary + (f", and the board from {listed(board, 'and')}" if board else "")


def choose_columns(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    rules: LineRules,
    named: Sequence[str] = (),
    named_board: Sequence[str] = (),
) -> Columns:
    sample = Sample(header, rows, rules)
    hands = [names.find(header, name, "--columns") for name in named]
    board = [names.find(header, name, "--board-columns") for name in named_board]
    if len({*hands, *board}) < len(hands) + len(board):
        twice = next(index for index in hands + board if (hands + board).count(index) > 1)
        raise InputError(f"--columns, --board-columns: {label(header, twice)} is named twice")
    board = board or _board_by_names(sample)
    room = 0 if named_board else _room_on_board(sample, board)
    others = [index for index in range(len(header)) if index not in board]
    hands = [index for index in hands if index not in board]
    if not named:
        hands = find_hands(sample, others, board, room)
    if not hands:
        game = rules.game(bool(board))
        raise InputError(f"no column holds hands of {game.name}; {ASK}, or the game with -g")
    others = [index for index in others if index not in hands]
    if doubtful := [index for index in others if may_be_board(sample, index, hands, board, room)]:
        raise InputError(
            f"the cards in {sample.labels(doubtful)} may or may not be on the board; "
            "name all of its columns with --board-columns"
        )
    folds = [i for i in others if names.is_of_folding(header[i]) and sample.looks[i]]
    folds = [index for index in folds if not sample.is_mostly_cards(index)]
    if named:  # then only the board can gain a column
        others = [index for index in others if room and is_apart(index, hands, board)]
    others = [index for index in others if not names.is_a_note(header[index])]
    blank = [index for index in others if not sample.looks[index]]
    watched = [i for i in others if i not in blank and may_be_a_seat(header[i], rules)]
    seats, seat_names = _seats(sample, hands, bool(board), bool(named))
    sizes = _board_sizes(sample, board)
    return Columns(seats, seat_names, board, sizes, blank, [] if named else watched, folds)


def may_be_a_seat(name: str, rules: LineRules) -> bool:
    """Whether a hand far down a column of text would matter. Any number may look like digits."""
    return bool(rules.deck.suits) and not names.is_other_data(name)


def _board_by_names(sample: Sample) -> list[int]:
    if not sample.rules.deck.suits and not sample.rules.game(True).board:
        return []
    parts = {i: found for i, name in enumerate(sample.header) if (found := names.board_parts(name))}
    # Without a flop, a "turn" or "board" in which no cell is like cards means something else.
    board = {i for i in parts if not sample.looks[i] or any(c.nearly for c in sample.looks[i])}
    has_flop = any("flop" in parts[index] for index in board)
    if has_flop:
        board |= {index for index in parts if parts[index] != ["board"]}
    order = ("flop", "board", "turn", "river") if has_flop else ("board", *STREETS)
    return sorted(board, key=lambda index: (order.index(parts[index][0]), index))


def _board_sizes(sample: Sample, board: list[int]) -> list[int]:
    parts = [" ".join(names.board_parts(sample.header[index])) for index in board]
    if sample.rules.game(True).board != 5:
        return [0] * len(board)
    for street in ("turn", "river"):
        if len(rivals := [i for i, part in zip(board, parts, strict=True) if part == street]) > 1:
            raise InputError(
                f"{sample.labels(rivals)} each name the {street}, and a deal has one board; "
                "name its columns with --board-columns"
            )
    return [_STREET_SIZES.get(part, 0) * (parts.count(part) == 1) for part in parts]


def _room_on_board(sample: Sample, board: list[int]) -> int:
    """How many cards its columns leave for others to give. It is 0 where there is no board."""
    held = 0
    for index in board:
        due = sum(_STREET_SIZES.get(part, 0) for part in names.board_parts(sample.header[index]))
        held += max((look.cards for look in sample.looks[index]), default=min(due, 2))
    return max(0, sample.rules.game(True).board - held) if board else 0


def _seats(
    sample: Sample, hands: list[int], with_board: bool, are_named: bool
) -> tuple[list[list[int]], list[str]]:
    header, rules = sample.header, sample.rules
    single = [index for index in hands if sample.size(index) == 1]
    several = [index for index in hands if sample.size(index) > 1]
    if single and not several:
        by_size = bool(rules.hand_size)
        return group_cards(header, hands, rules.sizes(with_board), are_named or by_size, by_size)
    if single and not are_named:
        one, other = label(header, single[0]), label(header, several[0])
        raise InputError(f"{one} holds single cards, but {other} whole hands; {ASK_BOTH}")
    return [[i] for i in hands], [header[i] or str(seat) for seat, i in enumerate(hands, 1)]
