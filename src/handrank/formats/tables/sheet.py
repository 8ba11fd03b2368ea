"""The one model of a sheet: a header, and the columns under it.

- A name spans the blank cells after it where those hold cards, as a merged cell does.
- Text under no name is a remark.
- A cell is empty only if it truly is. An error, or a formula with no value, is unknown.
"""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby

from handrank.errors import InputError, quoted, suggestion
from handrank.formats.lines.rules import LineRules
from handrank.formats.tables.cells import Look, look_at, says_nothing
from handrank.formats.tables.names import STREETS, Name, plain_name

_ANY_NUMBER = 1_000_000


class Column:
    """One place in each row, or several under one name, and what the first rows hold there."""

    def __init__(self, name: Name, places: list[int], cells: list[tuple[str, Look]], size: int):
        self.name, self.places, self.place = name, places, places[0]
        self.cells = cells  # those that say something
        self.size = size  # its usual number of cards
        self.looks = looks = [look for _, look in cells]
        self.label = quoted(name.text) if name.text else f"column {self.place + 1}"
        self.is_cards = 2 * sum(look.nearly for look in looks) >= len(looks) > 0
        # An error among numbers is a number, but among blanks or "out" it may be cards.
        values = "".join(text for text, look in cells if not look.unknown)
        self.is_unknown = any(x.unknown for x in looks) and not any(map(str.isdigit, values))


class Sheet:
    """`singles` has a column for each place in a row, and `joined` joins those under one name."""

    def __init__(self, header: Sequence[str], rows: Sequence[Sequence[str]], rules: LineRules):
        self.rows, self.rules = rows, rules
        self.look_at = lru_cache(4096)(partial(look_at, rules.deck))
        self.singles = [self._single(place, name) for place, name in enumerate(header)]
        self.has_header = any(header)
        while self.has_header and not (self.singles[-1].name.text or self.singles[-1].cells):
            self.singles.pop()
        self.header = list(header[: len(self.singles)])
        self._heads = self._find_heads()

    def _sample(self, places: Sequence[int]) -> list[list[str]]:
        """Some rows' cells there. They are spread out, so that odd rows on top cannot decide."""
        rows = [[row[place] for place in places if place < len(row)] for row in self.rows]
        rows = [row for row in rows if not says_nothing("".join(row))]
        return rows[:: max(1, len(rows) // 40)]

    def _single(self, place: int, name: str) -> Column:
        cells = [(text, self.look_at(text)) for [text] in self._sample([place])]
        sizes = [look.cards for _, look in cells if look.cards]
        return Column(Name(name), [place], cells, max(sizes, key=sizes.count, default=0))

    def _find_heads(self) -> dict[int, int]:
        """For each place that holds cards under a name, the place of that name."""
        heads, head, room = {}, 0, 0
        for single in self.singles:
            if (name := single.name).text:
                due = sum(STREETS.get(street, 5) for street in name.streets)
                head, room = single.place, 0 if name.is_data else due or _ANY_NUMBER
            elif not single.cells:  # an empty column ends the span
                room = 0
            # Under no name, a slip is no remark.
            is_a_slip = not name.text and all(look.attempted for look in single.looks)
            if room > 0 and ((single.is_cards and single.size) or is_a_slip or single.is_unknown):
                heads[single.place] = head
                room -= single.size
        return heads

    def without(self, taken: Container[int]) -> list[Column]:
        return self.joined(place for place in range(len(self.header)) if place not in taken)

    def joined(self, places: Iterable[int]) -> list[Column]:
        """The columns that these places make, where neighbours under one name are one."""
        columns = []
        for _, group in groupby(places, lambda place: self._heads.get(place, f"{place} alone")):
            span = list(group)
            parts = [self.singles[place] for place in span]
            name = self.singles[self._heads.get(span[0], span[0])].name
            size = sum(part.size for part in parts)
            if len(span) > 1:  # a hand may be spread out in one row, and in one cell in the next
                held = (sum(self.look_at(text).cards for text in row) for row in self._sample(span))
                size = min(size, max(held, default=0))
            columns.append(Column(name, span, [c for part in parts for c in part.cells], size))
        return columns

    def find(self, name: str, option: str) -> int:
        """The place of a name, or else of a number from 1."""
        header = self.header
        for fold in (str.strip, plain_name, lambda text: plain_name(text).lstrip("# ") or "#"):
            places = [p for p, cell in enumerate(header) if cell and fold(cell) == fold(name)]
            if len(places) == 1:
                return places[0]
            if places:
                raise InputError(f"{option}: two columns are named {quoted(name)}; rename one")
        if name.isdecimal() and len(name) < 6 and 1 <= int(name) <= len(header):
            return int(name) - 1
        names = [cell[:40] for cell in header if cell]
        hint = suggestion(name, names) if names else f"give a number from 1 to {len(header)}"
        raise InputError(f"{option}: there is no column {quoted(name)}; {hint}")

    def asked_for(self, names: Sequence[str], option: str) -> list[int]:
        """The places that an option means. A name brings its span, and a number one place."""
        found = [self.find(name, option) for name in names]
        places = []
        for name, place in zip(names, found, strict=True):
            span = [p for p, head in self._heads.items() if head == place]
            is_alone = name == str(place + 1) or any(p in found for p in span if p != place)
            places += [place] if is_alone or not span else span
        return places
