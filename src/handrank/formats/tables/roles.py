"""Which columns of a sheet are seats, and which the board. Doubt names its cause, and stops."""

import re
from collections.abc import Sequence

from handrank.errors import InputError, listed
from handrank.formats.tables import names
from handrank.formats.tables.cells import is_like_a_hand
from handrank.formats.tables.grouping import group_cards
from handrank.formats.tables.names import STREETS
from handrank.formats.tables.sheet import Column, Sheet

ASK = "name the hands with --columns"
ASK_BOTH = f"{ASK}, and the board with --board-columns"


class Roles:
    """`seats` has the places of each seat's cells, and `board` the cards due in each of its own."""

    def __init__(self, sheet: Sheet, named: Sequence[str], named_board: Sequence[str]) -> None:
        self._sheet, self._rules = sheet, sheet.rules
        self._is_bare = not sheet.rules.deck.suits  # then any number looks like cards
        self._full_board = sheet.rules.game(True).board
        self.ask = ASK_BOTH if self._full_board else ASK
        hands = sheet.asked_for(named, "--columns")
        board = sheet.asked_for(named_board, "--board-columns")
        if twice := [place for place in hands + board if (hands + board).count(place) > 1]:
            label = sheet.singles[twice[0]].label
            raise InputError(f"--columns, --board-columns: {label} is named twice")

        self._board = sheet.joined(board) or self._board_by_names()
        self._room = 0 if named_board else self._room_on_board()
        self._sizes = set(sheet.rules.sizes(bool(self._board)))
        self.board = self._cards_due()
        hands = [place for place in hands if place not in self.board]
        self._hands = self._parted(sheet.joined(hands) if named else self._find_hands(), named)
        self.others = sheet.without({*self.board, *(p for c in self._hands for p in c.places)})
        self._stop_at_doubt(bool(named))
        self.seats, self.names = self._seats(bool(named))
        # Cards further down these would matter. With the hands named, only the board can gain.
        self.open = [c for c in self.others if not c.name.says(names.NOTE)]
        if named:
            self.open = [c for c in self.open if self._room and self._is_apart(c) and not c.cells]

    def _stop_at_doubt(self, are_named: bool) -> None:
        for column in [] if are_named else sorted(self._hands + self.others, key=lambda c: c.place):
            check = self._unlike_a_seat if column in self._hands else self._like_a_seat
            if cause := check(column):
                doubt = f"the cards in {column.label} may or may not be a hand in play"
                raise InputError(f"{doubt}: {cause}; {self.ask}")
        if not self._hands:
            game = self._rules.game(bool(self._board))
            raise InputError(f"no column holds hands of {game.name}; {ASK}, or the game with -g")
        if doubtful := [column.label for column in self.others if self._may_be_board(column)]:
            raise InputError(
                f"the cards in {listed(doubtful[:5], 'and')} may or may not be on the board, "
                "which is short; name all of its columns with --board-columns"
            )

    def _board_by_names(self) -> list[Column]:
        if self._is_bare and not self._full_board:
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
        for column in self._board:
            due = sum(STREETS.get(street, 0) for street in column.name.streets)
            for place in column.places:
                looks = self._sheet.singles[place].looks
                held += max((look.cards for look in looks), default=min(due, 2))
        return max(0, self._full_board - held) if self._board else 0

    def _cards_due(self) -> dict[int, int]:
        """For each place of the board, in the order dealt. Any number will do where it is 0."""
        due = {place: 0 for column in self._board for place in column.places}
        for street, cards in STREETS.items() if self._full_board == 5 else ():
            columns = [column for column in self._board if column.name.streets == [street]]
            if len(columns) > 1 and cards == 1:
                raise InputError(
                    f"{listed([column.label for column in columns[:5]], 'and')} each name the "
                    f"{street}, and a deal has one board; name its columns with --board-columns"
                )
            if len(columns) == 1 == len(columns[0].places):
                due[columns[0].place] = cards
        return due

    def _holds_hands(self, column: Column) -> bool:
        size, sizes = column.size, self._sizes
        fits = size in sizes or (size > max(sizes) and size % min(sizes) == 0)
        is_a_remark = self._sheet.has_header and not column.name.text and not size
        return column.is_cards and (fits or not self._is_bare) and not is_a_remark

    def _has_a_hand(self, column: Column) -> bool:
        if self._is_bare:
            return column.is_cards and (column.size != 1 or bool(column.name.series))
        return any(look.cards in self._sizes - {1} for look in column.looks)

    def _find_hands(self) -> list[Column]:
        columns = self._sheet.without(self.board)
        hands = [
            column
            for column in columns
            if not column.name.is_no_hand
            and (self._holds_hands(column) or (column.name.is_a_hand and self._has_a_hand(column)))
        ]
        if self._is_bare:
            hands = [column for column in hands if column.name.is_a_hand] or hands
        if any(column.size > 1 for column in hands):
            # Beside whole hands, players called Ad and Jd are no cards, nor are ids such as H2.
            people = [c for c in hands if c.name.words[:1] == ["player"]]
            people += columns[:1] * (not self._sheet.has_header)
            hands = [column for column in hands if column.size > 1 or column not in people]
        # A seat that is empty at first, or holds slips, is still one of its series.
        series = {column.name.series for column in hands} - {""}
        return [column for column in columns if column in hands or column.name.series in series]

    def _parted(self, hands: list[Column], named: Sequence[str]) -> list[Column]:
        """A span that is no hand is several seats, unless that is so of all of them."""
        misfits = [c for c in hands if len(c.places) > 1 and c.size not in self._sizes]
        if len(misfits) == len(hands) > 1 and not named:
            game = self._rules.game(bool(self.board)).name
            raise InputError(
                f"{hands[0].label} spans {hands[0].size} cards, which make no hand of {game}; "
                f"give the game with -g, or {ASK}"
            )
        singles = self._sheet.singles
        return [x for c in hands for x in ([singles[p] for p in c.places] if c in misfits else [c])]

    def _unlike_a_seat(self, column: Column) -> str | None:
        """Why a column that was taken for a seat may be none."""
        name, size, hands = column.name, column.size, self._hands
        if column.is_cards and name.mentions_the_board(size <= max(1, self._room)):
            return "its name speaks of the board"
        if size == 1 and any(hand.size > 1 for hand in hands):
            return "it holds single cards, beside whole hands"
        if not name.text and column.place > max(self.board, default=column.place) > hands[0].place:
            return "it stands past the board, with no name"
        if name.text and not name.has_an_owner and len(column.places) == 1:
            if 0 < size <= self._room and len(hands) > 2 and self._is_apart(column):
                return "it would fill the board, which is short"
            owned = [hand.name for hand in hands if hand.name.has_an_owner or not hand.name.text]
            are_most_owned = sum(n.is_a_hand for n in owned) > max(1, len(hands) - len(owned))
            is_odd = (are_most_owned and not self._is_a_person(column)) or self._is_small(column)
            if size > 1 and is_odd:
                return "its name is unlike those of the other seats"
        earlier = [hand.place for hand in hands if hand.place < column.place]
        if size > 1 and not name.series and len(earlier) > 1 and len(column.places) == 1:
            rows = [row for row in self._sheet.rows if any(row[column.place : column.place + 1])]
            if all(row[column.place] in (row[place] for place in earlier) for row in rows):
                return "it repeats another seat in every row"
        return None

    def _like_a_seat(self, column: Column) -> str | None:
        """Why a column that was passed over may be a seat."""
        name, sizes, looks = column.name, self._sizes, column.looks
        if name.is_no_hand:
            is_an_amount = self._is_bare and name.is_data
            holds_hands = self._holds_hands(column) and column.size > 1 and not is_an_amount
            return "its name speaks of something else" if holds_hands else None
        places = [place for hand in self._hands for place in hand.places]
        is_beside = len(self._hands) < 2 or min(places) - 1 <= column.place <= max(places) + 1
        is_open = is_beside and not all(hand.name.series for hand in self._hands or [column])
        is_on_the_board = self._room and column.place - 1 in self.board
        if column.is_unknown and (is_open or name.has_an_owner or is_on_the_board):
            return "it holds an error, or a formula with no stored value"
        if self._is_bare:
            lengths = {look.length for look in looks if look.nearly and look.length > 3}
            is_near = any(abs(length - size) <= 1 for length in lengths for size in sizes)
            return "its numbers are like hands" if is_near or self._holds_hands(column) else None
        if self._has_a_hand(column):
            return "it holds a hand among other text"
        if name.says(names.SHORTHAND) or self._is_small(column):
            return None
        # One slip shows among "out" and "absent", but not among many people's initials.
        slips = sum(look.attempted in sizes - {1} for look in looks)
        stands_out = 2 * slips >= len(looks) or len({x for x in looks if not x.attempted}) <= 2
        is_placed = is_beside or slips == 1 < len(self._sheet.rows) or self._is_a_person(column)
        if (slips and stands_out and is_placed) or (is_open and self._is_a_lone_slip(column)):
            return "it holds what may be a hand with a slip"
        return None

    def _is_a_lone_slip(self, column: Column) -> bool:
        """Whether its only cell is a little like a hand, and its name is not like "Ann won"."""
        if len(column.cells) != 1 or not self._hands:
            return False
        text, seat = column.cells[0][0].strip(), self._hands[0]
        # In a sheet of one row every cell is the only one. Ids come first, and amounts are numbers.
        is_an_id = column.place < seat.place or (text.isdigit() and not self._is_a_person(column))
        if is_an_id and len(self._sheet.rows) == 1:
            return False
        is_about_a_seat = any(column.name.says(frozenset(c.name.words)) for c in self._hands)
        return not is_about_a_seat and is_like_a_hand(self._rules.deck, text, max(2, seat.size))

    def _may_be_board(self, column: Column) -> bool:
        name = column.name
        if not 0 < column.size <= self._room or not column.is_cards or self._is_bare:
            return False
        if name.mentions_the_board(would_fit=True):
            return True
        if name.is_out_of_play or name.says(names.NOTE) or name.has_an_owner:
            return False
        first_cell = self._sheet.singles[self._hands[0].place]
        return column.size != first_cell.size or self._is_apart(column)

    def _is_apart(self, column: Column) -> bool:
        """Whether the board stands between it and most of the hands."""
        first, last = min(self.board), max(self.board)
        before = sum(hand.place < first for hand in self._hands)
        return column.place > first if 2 * before >= len(self._hands) else column.place < last

    def _is_a_person(self, column: Column) -> bool:
        """Whether its name has a capital, in a header that gives the board none."""
        return column.name.text.istitle() and any(c.name.text.islower() for c in self._board[:1])

    def _is_small(self, column: Column) -> bool:
        """Whether its name is plain small letters, where most seats' names have a capital."""
        capitals = sum(hand.name.text[:1].isupper() for hand in self._hands)
        is_small = bool(re.fullmatch("[a-z_ ]+", column.name.text))
        return is_small and capitals > max(1, len(self._hands) - capitals)

    def _seats(self, are_named: bool) -> tuple[list[list[int]], list[str]]:
        hands, by_size = self._hands, bool(self._rules.hand_size)
        if max(column.size for column in hands) == 1:
            sizes = self._rules.sizes(bool(self.board))
            return group_cards(hands, sizes, are_named or by_size, by_size)
        labels = [column.name.text or str(seat) for seat, column in enumerate(hands, 1)]
        return [column.places for column in hands], labels
