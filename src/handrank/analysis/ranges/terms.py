"""What one token means in one game: `AKs`, `TT+`, `JT98-8765`, `AAxxds`, `15%`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from handrank.analysis.ranges.patterns import SHAPES, HandPattern, falling
from handrank.analysis.ranges.slots import ANY, Slot, slot_names
from handrank.cards.deck import catalog
from handrank.cards.reading import overdrawn_message
from handrank.display.notes import warn
from handrank.errors import RangeError, counted
from handrank.rules.game import Game
from handrank.rules.sizes import hole_sizes, spoken

_SHARE = r"([0-9]+\.?[0-9]*|\.[0-9]+)"
_PER_CENT = re.compile(rf"(?:top)?(?:{_SHARE}%?-)?{_SHARE}%")
_FOUR_CARD_SHAPE = re.compile(r"\s*\$?(ds|ss|r)$", re.IGNORECASE | re.ASCII)
_TWO_CARD_SHAPE = re.compile(r"\s*\$?([so])$", re.IGNORECASE | re.ASCII)
# Suits such as the y of AxAy, or ranks such as RROO and AARR.
_VARIABLES = re.compile(
    r"[xyzw]+|(?=.*[yzw])(?=...)[2-9tjqkacdhs*xyzw]+|(?=.*[ronp].*[ronp])[2-9tjqkax*ronp]+"
)
_SUIT_WITH_NO_RANK = re.compile(r"(?=.*(?:^|[*x?cdhs])[cdhs])[2-9tjqka*x?cdhs]+")
_OUR_SPELLING = (
    "x is any card, so write AAxx, AAxxds or AAKK for four cards, and Axs or AKo for two"
)
_LONGEST_TOKEN = 700


class Term(NamedTuple):
    patterns: Sequence[HandPattern]
    written: int  # how many cards the token spells out, or 0 for any number
    only_size: int = 0  # the size of hand that it needs, if it needs one


class TermReader:
    def __init__(self, game: Game) -> None:
        self._game, self._sizes = game, hole_sizes(game)
        self._most = max(self._sizes)
        self._names = slot_names(game.deck)
        self._numbering = self._names.numbering

    def is_one_hand(self, words: list[str]) -> bool:
        """`Ah Kh` and `AA **` are one hand each, and `AhKh AsKs` in hold'em is two."""
        if len(self._names.cards(" ".join(words)) or range(self._most + 1)) <= self._most:
            return True
        read = [self._names.read(word, self._most) or [] for word in words]
        if any(set(slots) == {ANY} and len(slots) < min(self._sizes) for slots in read):
            return True
        if self._most == 2 and self._numbering.usual:
            return False
        return self._most > 1 and 1 in map(len, read)

    def read(self, text: str) -> Term:
        if len(text) > _LONGEST_TOKEN:
            raise self._unreadable("")
        if cards := self._names.cards(text):
            return self.of_cards(cards)
        plain = "".join(text.lower().split()).replace("–", "-")
        if plain in ("any", "random"):
            return Term([HandPattern()], 0)
        if shares := _PER_CENT.fullmatch(plain):
            return self._best(float(shares[1] or 0), float(shares[2]))
        first, dash, last = text.replace("–", "-").partition("-")
        if dash:
            start = self._single(first)
            return self._span(start, self._single(self._with_high_card(start, last.strip())))
        first, plus, shape = text.partition("+")
        if plus and (not shape or _FOUR_CARD_SHAPE.fullmatch(shape)):
            return self._rising(self._single(first + shape))
        return self._single(text)

    def of_cards(self, cards: Sequence[int]) -> Term:
        if not self._game.deck.suits:
            return self._term([Slot(rank=card) for card in cards], "")
        if len(cards) > self._most or len(set(cards)) < len(cards):
            return self._term([Slot(card) for card in cards], "")
        return Term([HandPattern(falling(cards))], len(cards))

    def _single(self, text: str) -> Term:
        text = text.strip()
        for finder in (_FOUR_CARD_SHAPE, _TWO_CARD_SHAPE) if self._game.deck.suits else ():
            ending = finder.search(text)
            slots = ending and self._names.read(text[: ending.start()], self._most)
            if ending and slots and self._ends_in_shape(slots, ending[1].lower()):
                return self._term(slots, ending[1].lower())
        slots = self._names.read(text, self._most)
        if not slots:
            raise self._unreadable(text)
        self._refuse_suit_variables(text, slots)
        return self._term(slots, "")

    def _with_high_card(self, start: Term, end: str) -> str:
        """The end of a span may leave out the high card that it keeps: `A2s-5s` is `A2s-A5s`."""
        cards, ranks, shape, _ = start.patterns[0]
        if cards or start.written != 2 or len(set(ranks)) != 2 or not end.lower().endswith(shape):
            return end
        slots = self._names.read(end[: len(end) - len(shape)], self._most) or []
        if len(slots) != 1 or slots[0].rank is None:
            return end
        return f"{self._numbering.rank_names[max(ranks)]} {end}"

    @staticmethod
    def _ends_in_shape(slots: list[Slot], shape: str) -> bool:
        """The `s` of `AKs` says suited, and that of `??As` or `AhKs` says spades."""
        if shape != "s" or slots[-1].rank is None:
            return True
        before = slots[:-1]
        return any(s.rank is not None for s in before) and all(s.card is None for s in before)

    def _refuse_suit_variables(self, text: str, slots: list[Slot]) -> None:
        """`AxKx` is a suited ace-king in ProPokerTools, and `AhKhQxJx` means four cards."""
        loose = [slot for slot in slots if slot.card is None]
        ranks = [slot.rank for slot in loose[::2]]
        if not self._game.deck.suits or not ranks or None in ranks:
            return
        if loose[1::2] != [ANY] * len(ranks) or text.lower().count("x") < len(ranks):
            return
        if len(set(ranks)) > 1 or len(slots) > self._sizes[0]:
            raise RangeError(f"x cannot stand for a suit; {_OUR_SPELLING}")

    def _term(self, slots: list[Slot], shape: str) -> Term:
        if len(slots) > self._most:
            deals = f"{self._game.name} deals {spoken(self._sizes)}"
            advice = "; choose a game that deals more, such as omaha" * (
                self._most < 4 <= len(slots)
            )
            raise RangeError(f"it has {counted(len(slots), 'card')}, but {deals}{advice}")
        cards = falling(slot.card for slot in slots if slot.card is not None)
        ranks = tuple(slot.rank for slot in slots if slot.rank is not None)
        self._check_copies(cards)
        if cards and ranks and self._most == 2 and self._numbering.usual and cards[0] < self._joker:
            raise RangeError("give both suits or neither, as in AhKh or AK; Ah* is any other card")
        size = SHAPES[shape].cards if shape else 0
        if size == 2 and (len(slots) != 2 or 2 not in self._sizes):
            if self._most == 2:
                raise self._unreadable("")
            raise RangeError(
                "s and o are for hands of two cards; four may be ds, ss or r, "
                "and a spade goes first, as in KsA**"
            )
        if size == 2 and len(ranks) == 2 and ranks[0] == ranks[1]:
            raise RangeError("a pair is neither suited nor offsuit")
        return Term([HandPattern(cards, ranks, shape)], len(slots), size)

    @property
    def _joker(self) -> int:
        return self._numbering.joker_rank * self._numbering.suits

    def _check_copies(self, cards: Sequence[int]) -> None:
        deck = self._game.deck
        for card in () if self._numbering.unlimited else cards:
            if cards.count(card) > catalog(deck).supply.get(card, len(cards)):
                raise RangeError(overdrawn_message(deck, card))

    def _unreadable(self, text: str) -> RangeError:
        if self._numbering.usual and _VARIABLES.fullmatch(text.lower()):
            return RangeError(f"variables for ranks and suits are not read; {_OUR_SPELLING}")
        if self._numbering.usual and _SUIT_WITH_NO_RANK.fullmatch(text.lower()):
            return RangeError(
                "a suit needs its rank; expected hands such as AhKh, Ah* or Axs, or of four "
                "cards AhKh** or AAxxds"
            )
        if not self._numbering.usual:
            names, top = self._names, self._numbering.joker_rank - 1
            example = names.write(HandPattern(ranks=(top,)), self._sizes[0])
            return RangeError(f"expected cards or ranks of this deck, such as {example}")
        if 2 in self._sizes:
            return RangeError("expected hands such as QQ, AKs, AJo+, A5s-A2s or AhKh")
        return RangeError("expected hands such as AAxx, AhKh**, JT98-8765 or AAKKds")

    def _best(self, first: float, last: float) -> Term:
        from handrank.analysis.ranges.order import best_hands

        if 2 not in self._sizes:
            deals = f"{self._game.name} deals {spoken(self._sizes)}"
            raise RangeError(f"the best per cent is for games of two own cards, and {deals}")
        if max(first, last) > 100:
            raise RangeError("a share of the hands is from 0% to 100%")
        return Term(best_hands(self._game, min(first, last), max(first, last)), 2, 2)

    def _rising(self, term: Term) -> Term:
        pattern, names = term.patterns[0], self._numbering.rank_names
        ranks = falling(pattern.ranks)
        if pattern.cards or not ranks or (len(ranks) > 2 and ranks[0] != ranks[-1]):
            raise RangeError("+ goes after one or two ranks; write a span, as in JT98-8765")
        if ranks[0] == ranks[-1]:
            return _with_ranks(term, [(rank,) * len(ranks) for rank in range(ranks[0], len(names))])
        high, low = ranks
        if high == low + 1 < len(names) - 1:
            name, top = (names[r] + names[r - 1] + pattern.shape for r in (high, len(names) - 1))
            advice = f"for the connectors from there up, write the span {name}-{top}"
            warn(f"{name}+ is {name} alone; {advice}")
        return _with_ranks(term, [(high, rank) for rank in range(low, high)])

    def _span(self, first: Term, last: Term) -> Term:
        start, end = first.patterns[0], last.patterns[0]
        if start.shape != end.shape and (start.shape or last.only_size == 2):
            if 2 in (first.only_size, last.only_size):
                raise RangeError("both ends of a span must be suited, or offsuit, or neither")
            raise RangeError("both ends of a span must split their suits alike")
        alike = (first.written, start.cards) == (last.written, end.cards)
        if alike and len(start.ranks) == len(end.ranks) > 0:
            as_written = _steps(start.ranks, end.ranks) if len(start.ranks) > 2 else []
            steps = as_written or _steps(falling(start.ranks), falling(end.ranks))
            if steps and (len(start.ranks) != 2 or _keeps_gap_or_high_card(steps)):
                return _with_ranks(last, steps)
        if len(start.ranks) > 2:
            raise RangeError("the ranks of a span move together, as in JT98-8765 or AAKK-AA22")
        raise RangeError("a span keeps its high card, as in A5s-A2s, or its gap, as in T9s-76s")


def _steps(start: Sequence[int], end: Sequence[int]) -> list[tuple[int, ...]]:
    """From one end to the other, if all the ranks that move go equally far."""
    moves = [last - first for first, last in zip(start, end, strict=True)]
    if len(set(moves) - {0}) > 1:
        return []
    far = max(map(abs, moves))
    return [
        tuple(rank + step * move // (far or 1) for rank, move in zip(start, moves, strict=True))
        for step in range(far + 1)
    ]


def _keeps_gap_or_high_card(steps: list[tuple[int, ...]]) -> bool:
    gaps = {high - low for high, low in steps}
    return len(gaps) == 1 or (steps[0][0] == steps[-1][0] and 0 not in gaps)


def _with_ranks(term: Term, choices: Sequence[tuple[int, ...]]) -> Term:
    cards, _, shape, _ = term.patterns[0]
    return term._replace(patterns=[HandPattern(cards, ranks, shape) for ranks in choices])
