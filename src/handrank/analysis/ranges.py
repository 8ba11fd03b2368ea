"""Sets of two-card hands, in the usual notation."""

import re
import warnings
from collections.abc import Iterator, Mapping
from itertools import combinations, groupby, product
from typing import Any

from handrank.analysis.grid import Cell, cell_name, cell_of, grid_table
from handrank.cards.catalog import RANKS
from handrank.cards.deck import Deck, catalog
from handrank.display.report import Printable, Report
from handrank.errors import CardError, LimitError, RangeError, quoted

MAX_LENGTH = 100_000
DECK = Deck()
_ACE = len(RANKS) - 1

Combo = tuple[int, int]  # card numbers, higher first

_HAND = r"([2-9tjqka])([2-9tjqka])([so]?)"
_CLASSES = re.compile(rf"{_HAND}(?:(\+)|-{_HAND})?")
_TOKEN = re.compile(r"[^\s,;]+(?:(?:(?<=[-–:@])\s++|\s++(?=[-–:@]))[^\s,;]+)*+")
_WEIGHT = re.compile(r"(\d+\.?\d*|\.\d+)(e-?\d+)?", re.ASCII)


def combo_name(combo: Combo) -> str:
    return f"{catalog(DECK).card[combo[0]]}{catalog(DECK).card[combo[1]]}"


def _combos(cell: Cell) -> list[Combo]:
    high, low, suited = cell
    if high == low:
        return [(4 * high + a, 4 * low + b) for a, b in combinations(range(3, -1, -1), 2)]
    suits = product(range(3, -1, -1), repeat=2)
    return [(4 * high + a, 4 * low + b) for a, b in suits if (a == b) == suited]


class Range(Printable, Mapping[str, float]):
    """A mapping from each combination, higher card first, to its weight.

    >>> hands = Range("TT+, AQs+, AKo:0.5")
    >>> len(hands), hands["AhKd"], str(hands)
    (50, 0.5, 'TT+, AQs+, AKo:0.5')
    """

    _weights: dict[Combo, float]

    def __init__(self, text: "str | Range") -> None:
        if not isinstance(text, str | Range):
            raise RangeError(f'a range is text such as "TT+, AQs+", not {quoted(text)}')
        weights = text._weights if isinstance(text, Range) else _read(text)
        object.__setattr__(self, "_weights", weights)

    def __getitem__(self, combination: str) -> float:
        combo = _exact(combination) if isinstance(combination, str) else None
        if combo is None or combo not in self._weights:
            raise KeyError(combination)
        return self._weights[combo]

    def __iter__(self) -> Iterator[str]:
        return map(combo_name, self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(frozenset(self._weights.items()))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Range is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return Range, (str(self),)

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"

    def __str__(self) -> str:
        lines = [[(rank, rank, False) for rank in range(_ACE, -1, -1)]]
        for suited, high in product((True, False), range(_ACE, 0, -1)):
            lines.append([(high, low, suited) for low in range(high - 1, -1, -1)])
        tokens = []
        for line in lines:
            for weight, group in groupby(line, self._whole_weight):
                cells = list(group)
                if weight:
                    tokens.append(_weighted(_span_name(cells, cells[0] == line[0]), weight))
                    continue
                held = [
                    combo for cell in cells for combo in _combos(cell) if combo in self._weights
                ]
                tokens += [_weighted(combo_name(combo), self._weights[combo]) for combo in held]
        return ", ".join(tokens) or "AA:0"

    def _whole_weight(self, cell: Cell) -> float:
        weights = {self._weights.get(combo, 0.0) for combo in _combos(cell)}
        return weights.pop() if len(weights) == 1 else 0.0

    def _report(self) -> Report:
        shares: dict[Cell, float] = {}
        for combo, weight in self._weights.items():
            cell = cell_of(combo)
            shares[cell] = shares.get(cell, 0) + weight / len(_combos(cell))
        return Report([f"{self}: {len(self):,} combinations", grid_table(shares)], dict(self))


def _span_name(cells: list[Cell], from_top: bool) -> str:
    first, last = cell_name(cells[0]), cell_name(cells[-1])
    return first if first == last else f"{last}+" if from_top else f"{first}-{last}"


def _weighted(name: str, weight: float) -> str:
    return name if weight == 1 else f"{name}:{weight!r}"


def _read(text: str) -> dict[Combo, float]:
    if len(text) > MAX_LENGTH:
        raise LimitError(f"a range has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    weights: dict[Combo, float] = {}
    for piece in re.finditer(r"[^,;\n]+", text):
        # Spaces part tokens too, except in one combination such as "Ah Kh".
        whole = _exact(re.split("[:@]", piece[0])[0])
        tokens = [piece] if whole else _TOKEN.finditer(text, piece.start(), piece.end())
        for token in tokens:
            try:
                combos, weight = _read_token(token[0].strip())
            except RangeError as error:
                place = f"{quoted(token[0].strip())} at character {token.start() + 1} of the range"
                raise RangeError(f"{place}: {error}") from None
            weights.update(dict.fromkeys(combos, weight))
    if not weights:
        raise RangeError("the range is empty")
    return {combo: weights[combo] for combo in sorted(weights, reverse=True) if weights[combo]}


def _exact(text: str) -> Combo | None:
    try:
        cards = sorted(
            (token[2] for token in catalog(DECK).spelling.tokens(text[:100])), reverse=True
        )
    except CardError:
        return None
    return (cards[0], cards[1]) if len(cards) == 2 and len(text) <= 100 else None


def _read_token(token: str) -> tuple[list[Combo], float]:
    body, *weighting = re.split("([:@])", token, maxsplit=1)
    weight = 1.0
    if weighting:
        full, number = (1, weighting[1]) if weighting[0] == ":" else (100, weighting[1].rstrip("%"))
        digits = _WEIGHT.fullmatch(number.strip())
        if not digits or (weight := float(digits[0]) / full) > 1:
            raise RangeError("a weight is from 0 to 1, as in AKs:0.5, or per cent, as in AKs@50")
    plain = "".join(body.lower().split()).replace("10", "t").replace("–", "-")
    if plain == "random":
        return list(combinations(range(51, -1, -1), 2)), weight
    if match := _CLASSES.fullmatch(plain):
        return [combo for cell in _cells(match) for combo in _combos(cell)], weight
    if not (combo := _exact(body)):
        raise RangeError("expected hands such as QQ, AKs, AJo+, A5s-A2s or AhKh")
    if combo[0] == combo[1]:
        raise RangeError(f"{catalog(DECK).card[combo[0]]} appears twice")
    return [combo], weight


def _ranks(first: str, second: str) -> list[int]:
    return sorted((RANKS.index(first.upper()), RANKS.index(second.upper())), reverse=True)


def _cells(match: re.Match[str]) -> list[Cell]:
    (high, low), kind = _ranks(match[1], match[2]), match[3]
    if high == low and kind:
        raise RangeError("a pair is neither suited nor offsuit")
    hands = [(high, low)]
    if match[4] and high == low:
        hands = [(rank, rank) for rank in range(low, _ACE + 1)]
    elif match[4]:
        hands = [(high, rank) for rank in range(low, high)]
        if len(hands) == 1 and high < _ACE:
            name = RANKS[high] + RANKS[low] + kind
            advice = f"for the connectors from there up, write the span {name}-AK{kind}"
            warnings.warn(f"{name}+ is {name} alone; {advice}", stacklevel=5)
    elif match[5]:
        end_high, end_low = _ranks(match[5], match[6])
        lows = range(min(low, end_low), max(low, end_low) + 1)
        if match[7] != kind:
            raise RangeError("both ends of a span must be suited, or offsuit, or neither")
        if high - low == end_high - end_low:
            hands = [(rank + high - low, rank) for rank in lows]
        elif high == end_high and high not in lows:
            hands = [(high, rank) for rank in lows]
        else:
            raise RangeError("a span keeps its high card, as in A5s-A2s, or its gap, as in T9s-76s")
    suits = {"s": [True], "o": [False], "": [False] if high == low else [True, False]}[kind]
    return [(first, second, suited) for first, second in hands for suited in suits]
