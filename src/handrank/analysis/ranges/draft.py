"""A range as it was given, read but not yet listed: the other players may still settle its size."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from handrank.analysis.ranges.patterns import HandPattern, numbering
from handrank.analysis.ranges.terms import Term, TermReader
from handrank.analysis.ranges.tokens import tokens
from handrank.cards.reading import read_cards
from handrank.display.notes import warn
from handrank.errors import CardError, LimitError, RangeError, counted, quoted
from handrank.rules.game import Game
from handrank.rules.sizes import completed_size, hole_sizes

MAX_LENGTH = 100_000
# Where hands are too many for that, `str()` of any range must still read back.
MAX_LENGTH_OF_MANY_HANDS = 50_000_000


class Entry(NamedTuple):
    term: Term
    weight: float
    place: str
    exceptions: Sequence[Term] = ()  # hands that this entry alone passes over


class Layer(NamedTuple):
    """Patterns that give weights to their hands, except to those that fit an exception."""

    patterns: list[HandPattern]
    exceptions: list[HandPattern]


class Draft(NamedTuple):
    game: Game
    entries: list[Entry]

    @property
    def written(self) -> int:
        """The cards of its longest token."""
        terms = (term for entry in self.entries for term in (entry.term, *entry.exceptions))
        return max((term.written for term in terms), default=0)

    @property
    def size(self) -> int:
        """Of its hands: as a partial hand is filled, but `AK` is two cards if it can be."""
        if self.written <= 2 and 2 in hole_sizes(self.game):
            return 2
        return completed_size(self.game, self.written)

    @property
    def is_any_hand(self) -> bool:
        plain = [(e.term.patterns, e.weight, e.exceptions) for e in self.entries]
        return plain == [([HandPattern()], 1, ())]

    def layers(self, size: int) -> list[Layer]:
        """Each lies over those before it. Entries with no exceptions share a layer."""
        layers: list[Layer] = []
        for term, weight, place, exceptions in self.entries:
            if fault := self._fault(term, size):
                raise RangeError(f"{place}: {fault}")
            for exception in exceptions:
                # One card is enough to say what is taken out, as in `Ax!K`.
                if exception.written > 1 and (fault := self._fault(exception, size)):
                    raise RangeError(f"{place}: after !, {fault}")
                if not self._overlap(term, exception, size):
                    warn(
                        f"{place}: ! takes no hand out of this token; to take hands out of all "
                        "that stands before it, put a comma before the !"
                    )
            if exceptions or not layers or layers[-1].exceptions:
                layers.append(Layer([], [p for other in exceptions for p in other.patterns]))
            layers[-1].patterns.extend(
                term.patterns if weight == 1 else [p.weighing(weight) for p in term.patterns]
            )
        return layers or [Layer([], [])]

    def _overlap(self, first: Term, second: Term, size: int) -> bool:
        deck = numbering(self.game.deck)
        shared = (deck.both(ours, theirs) for ours in first.patterns for theirs in second.patterns)
        return any(pattern and deck.any_fits(size, pattern) for pattern in shared)

    def _fault(self, term: Term, size: int) -> str | None:
        if term.only_size not in (0, size):
            return f"it is for hands of {term.only_size} cards, and these have {size}"
        if size == 2 and term.written == 1:
            return "it is one card; expected hands such as QQ, AKs, AJo+, A5s-A2s, Ax or AhKh"
        partial = size > 2 and len(term.patterns) == 1 and len(term.patterns[0].cards) < size
        if partial and not numbering(self.game.deck).any_fits(size, term.patterns[0]):
            return f"no hand of {counted(size, 'card')} in this deck is like that"
        return None


def read_draft(given: Any, game: Game) -> Draft:
    """From text, a mapping of combinations to weights, or an iterable of combinations."""
    reader = TermReader(game)
    if isinstance(given, str):
        return Draft(game, _text_entries(given, game, reader))
    if isinstance(given, bytes | bytearray) or not isinstance(given, Iterable):
        raise RangeError(
            'a range is text such as "TT+, AQs+", a mapping of combinations to weights, or a list '
            f"of combinations; not {quoted(given)}"
        )
    entries = []
    for hand, weight in _weighted_items(given):
        place = f"{quoted(hand)} in the range"
        try:
            entries.append(Entry(_term_of(hand, game, reader), _checked_weight(weight), place))
        except (RangeError, CardError) as error:
            raise RangeError(f"{place}: {error}") from None
    return Draft(game, entries)


def _text_entries(text: str, game: Game, reader: TermReader) -> list[Entry]:
    few_hands = max(hole_sizes(game)) <= 2 and numbering(game.deck).usual
    limit = MAX_LENGTH if few_hands else MAX_LENGTH_OF_MANY_HANDS
    if len(text) > limit:
        raise LimitError(f"a range has {len(text):,} characters; the limit is {limit:,}")
    entries: list[Entry] = []
    only_takes_out = False
    for token in tokens(text, reader.is_one_hand):
        takes_out = token.text.startswith("!")
        if takes_out and not entries:
            entries.append(Entry(reader.read("any"), 1.0, token.place))
            only_takes_out = True
        if only_takes_out and not takes_out:
            raise RangeError(
                f"{entries[0].place}: ! takes hands out of what stands before it; "
                "put it after the hands, as in QQ+, !KK"
            )
        try:
            exceptions = tuple(map(reader.read, token.exceptions))
            entries.append(Entry(reader.read(token.hands), token.weight, token.place, exceptions))
        except RangeError as error:
            raise RangeError(f"{token.place}: {error}") from None
    if not entries:
        raise RangeError("the range is empty")
    return entries


def _weighted_items(given: Any) -> Iterator[tuple[Any, Any]]:
    # A pandas Series is a mapping if its index is text, and else a column of combinations.
    indexed = hasattr(given, "keys") and isinstance(next(iter(given.keys()), None), str | tuple)
    if isinstance(given, Mapping) or indexed:
        return (item for item in given.items())
    if hasattr(given, "to_pylist"):  # Arrow yields scalars of its own
        given = given.to_pylist()
    try:
        return ((hand, 1.0) for hand in given)
    except TypeError:
        raise RangeError(f"{quoted(given)} is not a list of combinations") from None


def _term_of(hand: Any, game: Game, reader: TermReader) -> Term:
    if isinstance(hand, str):
        return reader.read(hand.strip())
    if isinstance(hand, tuple) and hand and isinstance(hand[-1], float):
        raise RangeError("combinations with weights go in a mapping; make one with dict()")
    if not (cards := read_cards(game.deck, hand)):
        raise RangeError("it has no cards")
    return reader.of_cards(cards)


def _checked_weight(weight: Any) -> float:
    # Decimals and NumPy's booleans are numbers without being `Real`.
    if isinstance(weight, Real) or (
        hasattr(weight, "__float__") and not hasattr(weight, "__len__")
    ):
        try:
            if 0 <= (number := float(weight)) <= 1:
                return number
        except (OverflowError, ValueError):
            pass
    raise RangeError(f"a weight is a number from 0 to 1, not {quoted(weight)}")
