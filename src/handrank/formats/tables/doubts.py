"""Checks the roles given to a sheet's columns. Doubt names its cause, and stops.

Nothing here changes how a sheet is read: it only refuses one that may be read wrongly.
"""

import re
from itertools import pairwise

from handrank.errors import InputError, listed
from handrank.formats.tables import names
from handrank.formats.tables.cells import is_like_a_hand
from handrank.formats.tables.roles import ASK, Roles
from handrank.formats.tables.sheet import Column, Sheet


class Doubts:
    def __init__(self, sheet: Sheet, roles: Roles) -> None:
        self._sheet, self._roles = sheet, roles
        self._hands, self._room = roles.hands, roles.room

    def stop(self) -> None:
        columns = sorted(self._hands + self._roles.others, key=lambda column: column.place)
        for column in [] if self._roles.are_named else columns:
            check = self._unlike_a_seat if column in self._hands else self._like_a_seat
            if cause := check(column):
                doubt = f"the cards in {column.label} may or may not be a hand in play"
                raise InputError(f"{doubt}: {cause}; {self._roles.ask}")
        if not self._hands:
            game = self._sheet.rules.game(bool(self._roles.board_columns))
            raise InputError(f"no column holds hands of {game.name}; {ASK}, or the game with -g")
        doubtful = [column.label for column in self._roles.others if self._may_be_board(column)]
        if doubtful:
            raise InputError(
                f"the cards in {listed(doubtful[:5], 'and')} may or may not be on the board, "
                "which is short; name all of its columns with --board-columns"
            )

    def _unlike_a_seat(self, column: Column) -> str | None:
        """Why a column that was taken for a seat may be none."""
        name, size, hands = column.name, column.size, self._hands
        if column.is_cards and name.mentions_the_board(size <= max(1, self._room)):
            return "its name speaks of the board"
        if size == 1 and any(hand.size > 1 for hand in hands):
            return "it holds single cards, beside whole hands"
        if not name.text and column.place > (last := max(self._roles.board, default=column.place)):
            may_be_its_rest = column is hands[0] and size <= self._room
            if hands[0].place < last or may_be_its_rest:
                return "it stands past the board, with no name"
        if name.text and not name.has_an_owner and len(column.places) == 1:
            if 0 < size <= self._room and len(hands) > 2 and self._roles.is_apart(column):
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
        name, sizes, looks = column.name, self._roles.sizes, column.looks
        if name.is_no_hand:
            is_an_amount = self._roles.is_bare and name.is_data
            holds_hands = self._roles.holds_hands(column) and column.size > 1 and not is_an_amount
            return "its name speaks of something else" if holds_hands else None
        is_beside = self._is_beside_the_seats(column)
        is_open = is_beside and not all(hand.name.series for hand in self._hands or [column])
        is_on_the_board = self._room and column.place - 1 in self._roles.board
        if column.is_unknown and (is_open or name.has_an_owner or is_on_the_board):
            return "it holds an error, or a formula with no stored value"
        if self._roles.is_bare:
            lengths = {look.length for look in looks if look.nearly and look.length > 3}
            is_near = any(abs(length - size) <= 1 for length in lengths for size in sizes)
            return (
                "its numbers are like hands" if is_near or self._roles.holds_hands(column) else None
            )
        if self._roles.has_a_hand(column):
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

    def _is_beside_the_seats(self, column: Column) -> bool:
        """Whether it is among them, or no further off than one seat is from the next."""
        hands = self._hands
        if len(hands) < 2:
            return True
        step = max(1, min(right.place - left.places[-1] for left, right in pairwise(hands)))
        return (
            hands[0].place - step <= column.places[-1]
            and column.place <= hands[-1].places[-1] + step
        )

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
        return not is_about_a_seat and is_like_a_hand(
            self._sheet.rules.deck, text, max(2, seat.size)
        )

    def _may_be_board(self, column: Column) -> bool:
        name = column.name
        if not 0 < column.size <= self._room or not column.is_cards or self._roles.is_bare:
            return False
        if name.mentions_the_board(would_fit=True):
            return True
        if name.is_out_of_play or name.says(names.NOTE) or name.has_an_owner:
            return False
        first_cell = self._sheet.singles[self._hands[0].place]
        return column.size != first_cell.size or self._roles.is_apart(column)

    def _is_a_person(self, column: Column) -> bool:
        """Whether its name has a capital, in a header that gives the board none."""
        return column.name.text.istitle() and any(
            c.name.text.islower() for c in self._roles.board_columns[:1]
        )

    def _is_small(self, column: Column) -> bool:
        """Whether its name is plain small letters, where most seats' names have a capital."""
        capitals = sum(hand.name.text[:1].isupper() for hand in self._hands)
        is_small = bool(re.fullmatch("[a-z_ ]+", column.name.text))
        return is_small and capitals > max(1, len(self._hands) - capitals)
