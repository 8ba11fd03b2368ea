"""Which columns of a sheet are seats, and which the board."""

from collections.abc import Sequence

from handrank.errors import InputError, listed
from handrank.formats.tables import names
from handrank.formats.tables.grouping import group_cards
from handrank.formats.tables.names import STREETS
from handrank.formats.tables.sheet import Column, Sheet

ASK = "name the hands with --columns"
ASK_BOTH = f"{ASK}, and the board with --board-columns"


class Roles:
    """`hands`, `board_columns` and `others` part the columns. `room` is what the board lacks."""

    def __init__(self, sheet: Sheet, named: Sequence[str], named_board: Sequence[str]) -> None:
        self._sheet, self._rules = sheet, sheet.rules
        self.is_bare = not sheet.rules.deck.suits  # then any number looks like cards
        self._full_board = sheet.rules.game(True).board
        self.ask = ASK_BOTH if self._full_board else ASK
        hands = sheet.asked_for(named, "--columns")
        board = sheet.asked_for(named_board, "--board-columns")
        if twice := [place for place in hands + board if (hands + board).count(place) > 1]:
            label = sheet.singles[twice[0]].label
            raise InputError(f"--columns, --board-columns: {label} is named twice")

        self.board_columns = sheet.joined(board) or self._board_by_names()
        self.room = 0 if named_board else self._room_on_board()
        self.sizes = set(sheet.rules.sizes(bool(self.board_columns)))
        self.board = self._cards_due()
        hands = [place for place in hands if place not in self.board]
        self.hands = self._parted(sheet.joined(hands) if named else self._find_hands(), named)
        self.others = sheet.without({*self.board, *(p for c in self.hands for p in c.places)})
        self.are_named = bool(named)

    def open_columns(self) -> list[Column]:
        """Where cards further down would matter. With the hands named, only the board can gain."""
        columns = [column for column in self.others if not column.name.says(names.NOTE)]
        if self.are_named:
            return [c for c in columns if self.room and self.is_apart(c) and not c.cells]
        return columns

    def _board_by_names(self) -> list[Column]:
        if self.is_bare and not self._full_board:
            return []
        named = [column for column in self._sheet.without(()) if column.name.streets]
        # Without a flop, a "turn" or "board" in which no cell is like cards means something else.
        board = [c for c in named if not c.looks or c.is_unknown or any(x.nearly for x in c.looks)]
        order = ["board", *STREETS]
        if any("flop" in column.name.streets for column in board):
            board = [c for c in named if c in board or c.name.streets != ["board"]]
            order = ["flop", "board", "turn", "river"]
        return sorted(board, key=lambda column: order.index(column.name.streets[0]))

    def _room_on_board(self) -> int:
        """How many cards its columns leave for others to give. It is 0 where there is no board."""
        held = 0
        for column in self.board_columns:
            due = sum(STREETS.get(street, 0) for street in column.name.streets)
            for place in column.places:
                looks = self._sheet.singles[place].looks
                held += max((look.cards for look in looks), default=min(due, 2))
        return max(0, self._full_board - held) if self.board_columns else 0

    def _cards_due(self) -> dict[int, int]:
        """For each place of the board, in the order dealt. Any number will do where it is 0."""
        due = {place: 0 for column in self.board_columns for place in column.places}
        for street, cards in STREETS.items() if self._full_board == 5 else ():
            columns = [column for column in self.board_columns if column.name.streets == [street]]
            if len(columns) > 1 and cards == 1:
                raise InputError(
                    f"{listed([column.label for column in columns[:5]], 'and')} each name the "
                    f"{street}, and a deal has one board; name its columns with --board-columns"
                )
            if len(columns) == 1 == len(columns[0].places):
                due[columns[0].place] = cards
        return due

    def holds_hands(self, column: Column) -> bool:
        size, sizes = column.size, self.sizes
        fits = size in sizes or (size > max(sizes) and size % min(sizes) == 0)
        is_a_remark = self._sheet.has_header and not column.name.text and not size
        return column.is_cards and (fits or not self.is_bare) and not is_a_remark

    def has_a_hand(self, column: Column) -> bool:
        if self.is_bare:
            return column.is_cards and (column.size != 1 or bool(column.name.series))
        return any(look.cards in self.sizes - {1} for look in column.looks)

    def _find_hands(self) -> list[Column]:
        columns = self._sheet.without(self.board)
        hands = [
            column
            for column in columns
            if not column.name.is_no_hand
            and (self.holds_hands(column) or (column.name.is_a_hand and self.has_a_hand(column)))
        ]
        if self.is_bare:
            hands = [column for column in hands if column.name.is_a_hand] or hands
        if any(column.size > 1 for column in hands):
            # Beside whole hands, players called Ad and Jd are no cards, nor are ids such as H2.
            people = [c for c in hands if c.name.words[:1] == ["player"]]
            people += columns[:1] * (not self._sheet.has_header)
            hands = [column for column in hands if column.size > 1 or column not in people]
        # A seat that is empty at first, or holds slips, is still one of its series.
        series = {column.name.series for column in hands} - {""}
        taken = {column.name for column in hands}  # a span may hold a person, and then the cards
        return [
            c for c in columns if c in hands or (c.name.series in series and c.name not in taken)
        ]

    def _parted(self, hands: list[Column], named: Sequence[str]) -> list[Column]:
        """A span that is no hand is several seats, unless that is so of all of them."""
        misfits = [c for c in hands if len(c.places) > 1 and c.size not in self.sizes]
        if len(misfits) == len(hands) > 1 and not named:
            game = self._rules.game(bool(self.board)).name
            raise InputError(
                f"{hands[0].label} spans {hands[0].size} cards, which make no hand of {game}; "
                f"give the game with -g, or {ASK}"
            )
        singles = self._sheet.singles
        return [x for c in hands for x in ([singles[p] for p in c.places] if c in misfits else [c])]

    def is_apart(self, column: Column) -> bool:
        """Whether the board stands between it and most of the hands."""
        first, last = min(self.board), max(self.board)
        before = sum(hand.place < first for hand in self.hands)
        return column.place > first if 2 * before >= len(self.hands) else column.place < last

    def seats(self) -> tuple[list[list[int]], list[str]]:
        """The places of each seat's cells, and its name."""
        hands, by_size = self.hands, bool(self._rules.hand_size)
        if max(column.size for column in hands) == 1:
            sizes = self._rules.sizes(bool(self.board))
            return group_cards(hands, sizes, self.are_named or by_size, by_size)
        labels = [column.name.text or str(seat) for seat, column in enumerate(hands, 1)]
        return [column.places for column in hands], labels
