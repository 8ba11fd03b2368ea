"""Every way to spell a deck's cards, and finding them in text. The kernel reads by this table."""

from collections.abc import Iterator, Sequence

from handrank.cards.card import JOKER, Card
from handrank.errors import CardError, quoted

BRACKETS = "[](){}<>"
QUOTES = "'\"`‘’“”„«»"
DASHES = "-–—"
INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f"
_MARKS = frozenset(BRACKETS + QUOTES + DASHES + INVISIBLE + "|;,/")

_SUIT_SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}
_STYLES = ("", "\ufe0f", "\ufe0e")  # chat apps ask for an emoji or a plain symbol
_JOKERS = ("xx", "joker", "🃏", "🂿", "🃟", "x1", "x2")
# Unicode's playing cards run from the ace up in a row for each suit, with a knight after the jack.
_GLYPH_ROWS = {"s": 0x1F0A1, "h": 0x1F0B1, "d": 0x1F0C1, "c": 0x1F0D1}
_GLYPH_RANKS = {name: place for place, name in enumerate("a23456789tjcqk")} | {"10": 9}
_ASCII_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}

Token = tuple[int, int, int]  # where a card starts and ends in the text, and its number


class CardErrorAt(CardError):
    """A `CardError` that knows where in the text it is."""

    offset = 0


def is_mark(character: str) -> bool:
    """Whether it may stand between cards."""
    return character in _MARKS or character.isspace()


def suit_symbols(suit: str) -> list[str]:
    return [symbol + style for symbol in _SUIT_SYMBOLS.get(suit.lower(), "") for style in _STYLES]


def _fold(text: str) -> str:
    # Only ASCII, as in the kernel; this also keeps every offset.
    return text.lower() if text.isascii() else text.translate(_ASCII_LOWER)


class Spelling:
    def __init__(self, cards: dict[int, Card], absent: Sequence[Card] = ()) -> None:
        """`absent` are the cards that the deck's ranks and suits would make, but that it lacks."""
        ranks = {card.rank.lower() for card in (*cards.values(), *absent) if card is not JOKER}
        self._suited = any(card.suit and card is not JOKER for card in cards.values())
        self._ranks = ranks
        self.ten_is_usual = "1" not in ranks and len(ranks & {"t", "10"}) == 1
        # The deck's own names come first, and so win any clash.
        self.numbers = {_fold(str(card)): number for number, card in cards.items()}
        self._extent = f"{cards[min(cards)]} to {cards[max(cards)]}"
        if absent:
            self._extent += (
                f", without {' '.join(map(str, absent[:12]))}{' …' * (len(absent) > 12)}"
            )
        for number, card in cards.items():
            for text in _JOKERS if card is JOKER else self._other_spellings(card):
                self.numbers.setdefault(text, number)
        self._lengths = sorted({len(text) for text in self.numbers}, reverse=True)
        last_names = {card.suit.lower() for card in cards.values()} if self._suited else ranks
        starts = {text[0] for text in self.numbers}
        # With ranks 1 and 12, nobody can tell what 112 means.
        self.run_together = not any(
            long != short and long.startswith(short) and long[len(short)] in starts
            for long in last_names
            for short in last_names
        )

    def _other_spellings(self, card: Card) -> Iterator[str]:
        rank, suit = card.rank.lower(), card.suit.lower()
        ranks, suits = _cases(card.rank), _cases(card.suit)
        if rank in ("t", "10") and not {"t", "10"} <= self._ranks:
            ranks = ["t", "10"]
            if self._suited and self.ten_is_usual and "0" not in self._ranks:
                ranks.append("0")
        suits += suit_symbols(suit)
        for rank_text in ranks:
            for suit_text in suits:
                yield rank_text + suit_text
                yield suit_text + rank_text
        if suit in _GLYPH_ROWS and rank in _GLYPH_RANKS:
            yield chr(_GLYPH_ROWS[suit] + _GLYPH_RANKS[rank])

    def number_of(self, name: str) -> int | None:
        """The card that is spelled just so."""
        return self.numbers.get(_fold(name))

    def tokens(self, text: str) -> list[Token]:
        """Takes the longest spelling at each place, and never goes back."""
        folded, numbers, lengths = _fold(text), self.numbers, self._lengths
        found: list[Token] = []
        at, size = 0, len(text)
        while at < size:
            if folded[at] in _MARKS or folded[at].isspace():
                at += 1
                continue
            for length in lengths:
                number = numbers.get(folded[at : at + length])
                if number is not None:
                    break
            else:
                raise self._no_card(text, at, found)
            if not self.run_together and found and found[-1][1] == at:
                raise self._no_card(text, at, found, "; this deck needs spaces between its cards")
            found.append((at, min(size, at + length), number))
            at += length
        return found

    def cards_within(self, word: str) -> tuple[int, int]:
        """How many cards can be picked out of a word, and how many characters they cover."""
        folded, at, cards, covered = _fold(word), 0, 0, 0
        while at < len(word):
            fits = [n for n in self._lengths if n <= len(word) - at]
            length = next((n for n in fits if folded[at : at + n] in self.numbers), 0)
            cards, covered, at = cards + bool(length), covered + length, at + (length or 1)
        return cards, covered

    def _no_card(self, text: str, at: int, before: list[Token], hint: str = "") -> CardErrorAt:
        start = end = at
        while end < len(text) and end - at < 50 and not is_mark(text[end]):
            end += 1
        for token_start, token_end, _ in reversed(before[-13:]):
            if token_end == start:
                start = token_start
        word, rest = text[start:end], text[at:end]
        if hint:
            message, at = f"{quoted(word)} is not one card{hint}", start
        else:
            culprit = rest[: 1 if not self._suited else 3 if rest.startswith("10") else 2]
            if len(word) <= 3 and self._suited:
                culprit, at = word, start
            elif start == at and not self.cards_within(rest)[0]:
                culprit = word
            within = "" if culprit == word else f" in {quoted(word)}"
            message = f"{quoted(culprit)}{within} is not a card of this deck ({self._extent})"
        error = CardErrorAt(message)
        error.offset = at
        return error


def _cases(name: str) -> list[str]:
    if name.isascii():
        return [name.lower()]
    return list(dict.fromkeys(map(_fold, (name, name.lower(), name.upper(), name.title()))))
