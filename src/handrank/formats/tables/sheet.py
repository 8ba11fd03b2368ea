"""The one model of a sheet: a header, and the columns under it.

- A name spans the blank cells after it where those hold cards, as a merged cell does.
- Text under no name is a remark.
- A cell is empty only if it truly is. An error, or a formula with no value, is unknown.
"""

from collections.abc import Sequence
from itertools import groupby

from handrank.errors import InputError, quoted, suggestion
from handrank.formats.lines.rules import LineRules
from handrank.formats.tables.cells import Look, is_unknown, look_at, says_nothing
from handrank.formats.tables.names import Name, plain_name


class Column:
    """One place in each row, or several under one name, and what the first rows hold there."""

    def __init__(
        self, name: Name, places: list[int], texts: list[str], looks: list[Look], size: int
    ) -> None:
        self.name, self.places, self.place = name, places, places[0]
        self.texts, self.looks = texts, looks  # of the cells that say something
        self.size = size  # its usual number of cards
        self.label = quoted(name.text) if name.text else f"column {self.place + 1}"
        self.is_cards = 2 * sum(look.nearly for look in looks) >= len(looks) > 0
        self.is_unknown = not size and any(map(is_unknown, texts))


class Sheet:
    """`singles` has a column for each place in a row, and `columns` joins those under one name."""

    def __init__(self, header: Sequence[str], rows: Sequence[Sequence[str]], rules: LineRules):
        self.rows, self.rules = rows, rules
        self.singles = [self._single(place, name) for place, name in enumerate(header)]
        self.has_header = any(header)
        while self.has_header and not (self.singles[-1].name.text or self.singles[-1].texts):
            self.singles.pop()
        self.header = list(header[: len(self.singles)])
        self._heads = self._find_heads()
        self.columns = self.joined(range(len(self.singles)))

    def _single(self, place: int, name: str) -> Column:
        texts = [row[place] for row in self.rows if place < len(row)]
        texts = [text for text in texts if text and not says_nothing(text)]
        # Spread out, so that a run of odd rows at the top cannot decide.
        looks = [look_at(self.rules.deck, text) for text in texts[:: max(1, len(texts) // 40)]]
        sizes = [look.cards for look in looks if look.cards]
        return Column(Name(name), [place], texts, looks, max(sizes, key=sizes.count, default=0))

    def _find_heads(self) -> dict[int, int]:
        """For each place that holds cards under a name, the place of that name."""
        heads, head = {}, None
        for single in self.singles:
            if single.name.text:
                head = None if single.name.is_data else single.place
            elif not single.texts:  # an empty column ends the span
                head = None
            if head is not None and ((single.is_cards and single.size) or single.is_unknown):
                heads[single.place] = head
        return heads

    def joined(self, places: Sequence[int]) -> list[Column]:
        """The columns that these places make, where neighbours under one name are one."""
        columns = []
        for (head, _), group in groupby(
            places, lambda p: (self._heads.get(p, p), p in self._heads)
        ):
            parts = [self.singles[place] for place in group]
            texts = [text for part in parts for text in part.texts]
            looks = [look for part in parts for look in part.looks]
            name, size = self.singles[head].name, sum(part.size for part in parts)
            columns.append(Column(name, [part.place for part in parts], texts, looks, size))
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
