"""The top of a table, from which the roles of its columns are told."""

from collections.abc import Sequence

from handrank.errors import listed
from handrank.formats.lines.rules import LineRules
from handrank.formats.tables.cells import Look, look_at, says_nothing, usual_size
from handrank.formats.tables.names import label


class Sample:
    """The header, and how the first cells of each column look."""

    def __init__(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], rules: LineRules
    ) -> None:
        self.header, self.rows, self.rules = header, rows, rules
        self.texts: list[list[str]] = []  # of each column, the cells that say something
        self.looks: list[list[Look]] = []
        for index in range(len(header)):
            texts = [row[index] for row in rows if index < len(row)]
            texts = [text for text in texts if text and not says_nothing(text)]
            self.texts.append(texts)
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
