"""The line rules: how the cards of a line fall into hands and a board."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from handrank.cards.deck import catalog
from handrank.cards.reading import first_overdrawn, overdrawn_message
from handrank.cards.spelling import BRACKETS, DASHES, QUOTES, CardErrorAt, Token
from handrank.errors import DealError, counted
from handrank.formats.lines.words import without_comment
from handrank.rules.game import Game
from handrank.rules.rule_file import choose_game
from handrank.rules.sizes import check_deal_size, hole_sizes, sizes_without_board, spoken

# A table's row is read as a line, with these between its seats and before its board.
SEAT_MARK, BOARD_MARK = "\x1f", "\x1e"

_SPACE = 2
_STRENGTHS = dict.fromkeys(DASHES, 1) | {",": 3, "\t": 4, ";": 5, "|": 7, SEAT_MARK: 9}
_STRENGTHS |= dict.fromkeys(QUOTES, 6) | dict.fromkeys(BRACKETS, 8)


class LineError(CardErrorAt):
    """What is wrong with a line, and where."""


def fault(message: object, offset: int) -> LineError:
    error = LineError(str(message))
    error.offset = offset
    return error


class Line(NamedTuple):
    """The hands come first, `own` cards each, in the seats listed. The rest is the board."""

    text: str
    tokens: Sequence[Token]
    gaps: Sequence[str]  # before each card, and after the last
    seats: Sequence[int]
    seat_count: int
    own: int

    @property
    def board(self) -> bytes:
        return bytes([token[2] for token in self.tokens[len(self.seats) * self.own :]])

    def hands(self) -> list[bytes]:
        numbers = bytes([token[2] for token in self.tokens])
        return [numbers[h * self.own : (h + 1) * self.own] for h in range(len(self.seats))]

    def typed(self, hand: int) -> str:
        """Each card as it was typed, and a space wherever they were apart."""
        first = hand * self.own
        return "".join(
            " " * (index > first and bool(self.gaps[index])) + self.text[start:end]
            for index, (start, end, _) in enumerate(self.tokens[first : first + self.own], first)
        )


@lru_cache(maxsize=256)
def _strength(gap: str) -> int:
    return max((_STRENGTHS.get(c, _SPACE if c.isspace() else 0) for c in set(gap)), default=0)


def _is_double(gap: str) -> bool:
    return (
        _strength(gap) == _SPACE and sum(c.isspace() or c in DASHES for c in gap.rstrip("\r")) > 1
    )


class LineRules:
    """With no game given, a deal with a board is hold'em and any other is standard."""

    def __init__(self, game: Game | None, hand_size: int | None, strict: bool) -> None:
        self.given, self.hand_size, self.strict = game, hand_size, strict
        self.deck = choose_game(game).deck

    def game(self, with_board: bool) -> Game:
        return choose_game(self.given, with_board)

    def one_deck(self, game: Game) -> bool:
        return self.strict or not game.separate_decks

    def split(
        self, text: str, is_row: bool = False, seat_marks: str = "|,;", margin: int = 0
    ) -> Line:
        """Two of the same `seat_marks` between hands leave a seat empty.

        So does each empty cell at the start of the line, after the first `margin`.
        """
        tokens = catalog(self.deck).spelling.tokens(text)
        beside = pairwise([(0, 0, 0), *tokens, (len(text), 0, 0)])
        gaps = [text[before[1] : after[0]] for before, after in beside]
        by_cells = is_row and SEAT_MARK in text
        slash = BOARD_MARK if is_row and (by_cells or BOARD_MARK in text) else "/"
        held = next((i for i, gap in enumerate(gaps) if slash in gap), len(tokens))
        if not held:
            return Line(text, tokens, gaps, (), 0, 0)
        around = [*gaps[:held], gaps[held].partition(slash)[0]]
        if by_cells:
            starts = [0, *(i for i in range(1, held) if SEAT_MARK in around[i])]
            empties = [around[i].count(SEAT_MARK) - (0 < i < held) for i in (*starts, held)]
        else:
            starts = self._hand_starts(around, held < len(tokens), is_row)
            empties = _empty_seats(around, starts, seat_marks, margin, tokens)
        own = self._one_size(tokens, [*starts, held], around)
        seats, seat = [], -1
        for empty in empties[:-1]:
            seats.append(seat := seat + 1 + empty)
        return Line(text, tokens, gaps, seats, seat + 1 + empties[-1], own)

    def sizes(self, with_board: bool) -> Sequence[int]:
        game = self.game(with_board)
        allowed = (
            hole_sizes(game) if with_board else [*hole_sizes(game), *sizes_without_board(game)]
        )
        return [self.hand_size, *allowed] if self.hand_size else allowed

    def _hand_starts(self, gaps: Sequence[str], with_board: bool, is_cell: bool) -> list[int]:
        held, sizes = len(gaps) - 1, self.sizes(with_board)
        strengths = list(map(_strength, gaps[1:held]))
        strongest = max(strengths, default=0)
        if strongest == _SPACE:
            starts = [0, *(i for i in range(1, held) if _is_double(gaps[i]))]
            made = {end - start for start, end in pairwise([*starts, held])}
            if 1 < len(starts) < held and len(made) == 1 and made <= set(sizes):
                return starts
        if len(set(strengths)) > 1:
            return [0, *(i for i, strength in enumerate(strengths, 1) if strength == strongest)]
        if is_cell and held in sizes and not self.hand_size:
            return [0]
        return list(range(0, held, sizes[0]))

    def _one_size(self, tokens: Sequence[Token], edges: list[int], gaps: Sequence[str]) -> int:
        sizes = [end - start for start, end in pairwise(edges)]
        if len(set(sizes)) == 1:
            return sizes[0]
        with_board = edges[-1] < len(tokens)
        allowed = self.sizes(with_board)
        own = next((size for size in allowed if size in sizes), sizes[0])
        odd = next(hand for hand, size in enumerate(sizes) if size != own)
        fits = [n for n in allowed if edges[-1] % n == 0 and n != own]
        hint, shared = "", self.game(True)
        holes = set(hole_sizes(shared))
        boards = set(range(3, shared.board + 1)) - holes
        if not with_board and holes.intersection(sizes) and boards.intersection(sizes):
            is_row = any(SEAT_MARK in gap for gap in gaps)
            how = "name its column with --board-columns" if is_row else "put it last, after a slash"
            hint = f"; if one is the board, {how}"
        elif len(set(map(_strength, gaps[1:-1]))) == 1:  # so the hands were counted off
            if fits and sizes[odd] not in allowed:
                hint = f"; for hands of {fits[0]}, give --hand-size {fits[0]}"
            elif with_board and self.given is None:
                hint = "; with a board, after the slash, the game is holdem"
        message = (
            f"hand {odd + 1} has {counted(sizes[odd], 'card')}, but hand "
            f"{sizes.index(own) + 1} has {own}"
        )
        raise fault(message + hint, tokens[edges[odd]][0])

    def check_size(self, game: Game, own: int, board: int) -> None:
        check_deal_size(game, own, board)
        if own not in (allowed := self.sizes(game.board > 0 and board > 0)):
            raise DealError(
                f"a hand has {own} cards, but {game.name} deals {spoken(sorted(set(allowed)))}"
            )

    def check(self, line: Line) -> Game:
        """Returns the game, if the line is one of its deals."""
        board, tokens = len(line.board), line.tokens
        if not line.seats:
            raise fault("there is a board, but no hand", tokens[0][0])
        game = self.game(board > 0)
        try:
            self.check_size(game, line.own, board)
        except DealError as error:
            at_board = board and (not game.board or line.own in hole_sizes(game))
            hint = ", after a slash" if str(error).endswith("a board") else ""
            if self.given is None and not board and line.own == 2:
                hint = "; for holdem, give a board too"
            if hint and SEAT_MARK in line.text:
                hint = hint.removesuffix(", after a slash") + " (--board-columns names its columns)"
            raise fault(f"{error}{hint}", tokens[-board if at_board else 0][0]) from None
        self.check_cards(line, game)
        return game

    def is_a_deal(self, text: str) -> bool:
        try:
            line = self.split(without_comment(text))
            return bool(line.tokens and self.check(line))
        except CardErrorAt:
            return False

    def check_cards(self, line: Line, game: Game) -> None:
        tokens, own = line.tokens, line.own
        hands = [tokens[h * own : (h + 1) * own] for h in range(len(line.seats))]
        board = tokens[len(hands) * own :]
        for group in [tokens] if self.one_deck(game) else ([*hand, *board] for hand in hands):
            place = first_overdrawn(self.deck, [token[2] for token in group])
            if place is not None:
                start, _, number = group[place]
                where = "the deal" if self.one_deck(game) else "one hand"
                raise fault(f"{overdrawn_message(self.deck, number)} in {where}", start)


def _empty_seats(
    gaps: Sequence[str], starts: list[int], marks: str, margin: int, tokens: Sequence[Token]
) -> list[int]:
    """How many come before each hand, and after the last."""
    held, boundaries = len(gaps) - 1, set(starts)
    # Where each card has a cell of its own, an empty seat is a whole hand of empty cells.
    cell_marks = [
        mark
        for mark in marks
        if held > len(starts) and all(mark in gap for gap in gaps[1:held]) and mark != "|"
    ]
    cells = max(end - start for start, end in pairwise([*starts, held])) if cell_marks else 1
    empties = []
    for index, gap in enumerate(gaps):
        counting = "|" if index in (0, held) else marks  # only bars frame a line
        extra = max(0, *(gap.count(mark) - 1 for mark in counting)) if len(gap) > 1 else 0
        if index == 0 and gap and "|" not in gap:
            extra = max(0, *(gap.count(mark) - margin for mark in marks))
        if index in boundaries or index == held:
            empties.append(extra if "|" in gap else extra // cells)
        elif extra and ("|" in gap or cell_marks):
            raise fault("there is an empty place in the middle of a hand", tokens[index - 1][1])
    return empties
