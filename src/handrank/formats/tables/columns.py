"""Which columns of a table hold the hands and the board. Where that is not plain, it asks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from handrank.errors import InputError, listed
from handrank.formats.lines.rules import LineRules
from handrank.formats.tables import names
from handrank.formats.tables.cells import Look, look_at, says_nothing, usual_size
from handrank.formats.tables.grouping import group_cards
from handrank.formats.tables.names import STREETS, label

_STREET_SIZES = {"flop": 3, "turn": 1, "river": 1}
_ASK = "name the hands with --columns"
_ASK_BOTH = f"{_ASK}, and the board with --board-columns"


class Columns(NamedTuple):
    seats: list[list[int]]  # the columns of each
    names: list[str]
    board: list[int]  # in the order dealt
    board_sizes: list[int]  # the cards due in each of its columns, or 0 for any number
    # Passed over only because no cards were seen in them: some were empty, and some held text.
    blank: list[int]
    watched: list[int]

    def summary(self, header: Sequence[str]) -> str:
        def group(cells: Sequence[int]) -> str:
            if len(cells) > 2 and cells[-1] - cells[0] == len(cells) - 1:
                return f"{label(header, cells[0])} to {label(header, cells[-1])}"
            return "+".join(label(header, cell) for cell in cells)

        seats = [*map(group, self.seats[:12]), *["more"] * (len(self.seats) > 12)]
        board = [label(header, cell) for cell in self.board[:12]]
        summary = f"taking hands from {listed(seats, 'and')}"
        return summary + (f", and the board from {listed(board, 'and')}" if board else "")


class _Sample:
    """The header, and how the first cells of each column look."""

    def __init__(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], rules: LineRules
    ) -> None:
        self.header, self.rows, self.rules = header, rows, rules
        self.looks: list[list[Look]] = []
        for index in range(len(header)):
            texts = [row[index] for row in rows if index < len(row)]
            texts = [text for text in texts if text and not says_nothing(text)]
            # Spread out, so that a run of odd rows at the top cannot decide.
            spread = texts[:: max(1, len(texts) // 40)]
            self.looks.append([look_at(rules.deck, text) for text in spread])

    def size(self, index: int) -> int:
        return usual_size(self.looks[index])

    def is_mostly_cards(self, index: int) -> bool:
        looks = self.looks[index]
        return 2 * sum(look.nearly for look in looks) >= len(looks) > 0

    def labels(self, indexes: Sequence[int]) -> str:
        return listed((label(self.header, index) for index in indexes[:5]), "and")


def choose_columns(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    rules: LineRules,
    named: Sequence[str] = (),
    named_board: Sequence[str] = (),
) -> Columns:
    sample = _Sample(header, rows, rules)
    hands = [names.find(header, name, "--columns") for name in named]
    board = [names.find(header, name, "--board-columns") for name in named_board]
    if len({*hands, *board}) < len(hands) + len(board):
        twice = next(index for index in hands + board if (hands + board).count(index) > 1)
        raise InputError(f"--columns, --board-columns: {label(header, twice)} is named twice")
    board = board or _board_by_names(sample)
    room = 0 if named_board else _room_on_board(sample, board)
    others = [index for index in range(len(header)) if index not in board]
    hands = [i for i in hands if i not in board] if named else _hands(sample, others, board, room)
    if not hands:
        game = rules.game(bool(board))
        raise InputError(f"no column holds hands of {game.name}; {_ASK}, or the game with -g")
    others = [index for index in others if index not in hands]
    if doubtful := [index for index in others if _may_be_board(sample, index, hands, board, room)]:
        raise InputError(
            f"the cards in {sample.labels(doubtful)} may or may not be on the board; "
            "name all of its columns with --board-columns"
        )
    if named:  # then only the board can gain a column
        others = [index for index in others if room and _is_apart(index, hands, board)]
    others = [index for index in others if not names.is_a_note(header[index])]
    blank = [index for index in others if not sample.looks[index]]
    watched = [i for i in others if i not in blank and may_be_a_seat(header[i], rules)]
    seats, seat_names = _seats(sample, hands, bool(board), bool(named))
    sizes = _board_sizes(sample, board)
    return Columns(seats, seat_names, board, sizes, blank, [] if named else watched)


def may_be_a_seat(name: str, rules: LineRules) -> bool:
    """Whether a hand far down a column of text would matter. Any number may look like digits."""
    return bool(rules.deck.suits) and not names.is_other_data(name)


def _board_by_names(sample: _Sample) -> list[int]:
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


def _board_sizes(sample: _Sample, board: list[int]) -> list[int]:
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


def _room_on_board(sample: _Sample, board: list[int]) -> int:
    """How many cards its columns leave for others to give. It is 0 where there is no board."""
    held = 0
    for index in board:
        due = sum(_STREET_SIZES.get(part, 0) for part in names.board_parts(sample.header[index]))
        held += max((look.cards for look in sample.looks[index]), default=min(due, 2))
    return max(0, sample.rules.game(True).board - held) if board else 0


def _is_apart(index: int, hands: Sequence[int], board: Sequence[int]) -> bool:
    """Whether the board stands between this column and most of the hands."""
    before = sum(hand < min(board) for hand in hands)
    return index > min(board) if 2 * before >= len(hands) else index < max(board)


def _may_be_board(
    sample: _Sample, index: int, hands: list[int], board: list[int], room: int
) -> bool:
    name, size = sample.header[index], sample.size(index)
    if not 0 < size <= room or not sample.is_mostly_cards(index) or not sample.rules.deck.suits:
        return False
    if names.mentions_the_board(name):
        return True
    if names.is_out_of_play(name) or names.is_a_note(name) or names.names_a_hand(name):
        return False
    return size != sample.size(hands[0]) or _is_apart(index, hands, board)


def _hands(sample: _Sample, candidates: list[int], board: list[int], room: int) -> list[int]:
    header, sizes = sample.header, set(sample.rules.sizes(bool(board)))
    roles = {index: _role(sample, index, sizes) for index in candidates}
    hands = [index for index in candidates if roles[index] == "hand"]
    numbers = [index for index in candidates if roles[index] == "number"]
    doubtful = [index for index in candidates if roles[index] == "doubt"] + numbers * bool(hands)
    hands = hands or numbers
    if any(sample.size(index) > 1 for index in hands):
        # Beside whole hands, a column of players called Ad and Jd holds no cards.
        people = {i for i in hands if names.name_words(header[i])[:1] == ["player"]}
        hands = [index for index in hands if sample.size(index) > 1 or index not in people]
    # A slip, or a seat that is empty at first, is no reason to ignore a column of the same series.
    series = {names.series_of(header[index]) for index in hands} - {None}
    hands = [i for i in candidates if i in hands or names.series_of(header[i]) in series]
    # Text such as "AK" is a seat's slip only under a name that a seat might have.
    doubtful += [i for i in candidates if roles[i] == "slip" and not _is_small(header, i, hands)]
    doubtful = [index for index in doubtful if index not in hands]
    if doubtful := sorted(doubtful + _odd_ones(sample, hands, board, room)):
        ask = _ASK_BOTH if sample.rules.game(True).board else _ASK
        raise InputError(
            f"the cards in {sample.labels(doubtful)} may or may not be a hand in play; {ask}"
        )
    return hands


def _role(sample: _Sample, index: int, sizes: set[int]) -> str | None:
    """A "hand", a "number" that would do for one, a "slip", a "doubt", or None for no cards."""
    name, looks, size = sample.header[index], sample.looks[index], sample.size(index)
    mostly, bare = sample.is_mostly_cards(index), not sample.rules.deck.suits
    for_hands, other = names.names_a_hand(name), names.is_other_data(name)
    # With bare digits for cards, any number looks like some.
    fits = size in sizes or not bare or (size > max(sizes) and size % min(sizes) == 0)
    if other or names.is_out_of_play(name):
        return "doubt" if mostly and size > 1 and fits and not (bare and other) else None
    if mostly and fits and names.mentions_the_board(name):
        return "doubt"
    if mostly and (fits or (for_hands and (size != 1 or names.series_of(name)))):
        return "hand" if for_hands or not bare else "number"
    if bare:
        near = (c.nearly and c.length > 3 and abs(c.length - n) <= 1 for c in looks for n in sizes)
        return "doubt" if any(near) else None
    if any(look.cards in sizes and look.cards > 1 for look in looks):
        return "hand" if for_hands else "doubt"
    tries = sum(look.attempted in sizes and look.attempted > 1 for look in looks)
    # One slip shows among "out" and "absent", but not among many people's initials.
    few_kinds = len({look for look in looks if not look.attempted}) <= 2
    return "slip" if tries and (2 * tries >= len(looks) or few_kinds) else None


def _odd_ones(sample: _Sample, hands: list[int], board: list[int], room: int) -> list[int]:
    """Columns that are unlike the other seats, and whose names do not say that they are hands."""
    header = sample.header
    unnamed = [index for index in hands if header[index] and not names.names_a_hand(header[index])]
    are_most_named = len(hands) - len(unnamed) > max(1, len(unnamed))

    def is_odd(index: int) -> bool:
        size = sample.size(index)
        if 0 < size <= room and _is_apart(index, hands, board):
            return True
        is_unlike = are_most_named or _is_small(header, index, hands)
        return size > 1 and (is_unlike or _repeats_another(sample, index, hands))

    return list(filter(is_odd, unnamed))


def _is_small(header: Sequence[str], index: int, hands: list[int]) -> bool:
    """Whether its name is in small letters, where most seats' names start with a capital."""
    capitals = sum(header[hand][:1].isupper() for hand in hands)
    is_small = bool(re.fullmatch(r"[a-z_ ]+", header[index]))
    return is_small and capitals > max(1, len(hands) - capitals)


def _repeats_another(sample: _Sample, index: int, hands: list[int]) -> bool:
    """As a column of each row's winner does."""
    earlier = [hand for hand in hands if hand < index]
    rows = [row for row in sample.rows if index < len(row) and row[index]]
    return len(earlier) > 1 and all(row[index] in (row[i] for i in earlier) for row in rows)


def _seats(
    sample: _Sample, hands: list[int], with_board: bool, are_named: bool
) -> tuple[list[list[int]], list[str]]:
    header, rules = sample.header, sample.rules
    single = [index for index in hands if sample.size(index) == 1]
    several = [index for index in hands if sample.size(index) > 1]
    if single and not several:
        by_size = bool(rules.hand_size)
        return group_cards(header, hands, rules.sizes(with_board), are_named or by_size, by_size)
    if single and not are_named:
        one, other = label(header, single[0]), label(header, several[0])
        raise InputError(f"{one} holds single cards, but {other} whole hands; {_ASK_BOTH}")
    return [[i] for i in hands], [header[i] or str(seat) for seat, i in enumerate(hands, 1)]
