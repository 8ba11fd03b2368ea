"""Amounts, cards, games and times, as the sites spell them."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from handrank.cards.deck import catalog
from handrank.errors import quoted
from handrank.formats.histories.record import (
    CENT,
    IMPOSSIBLE_CARDS,
    UNIT,
    UNREADABLE,
    UnsettledError,
)
from handrank.rules.rule_file import game

NUMBER = r"\d{1,18}(?:[.,]\d{1,8}|[ \u202f'’]\d{3}(?!\d)){0,6}(?:[kKM]\b)?"
_SCALES = {"k": 1000, "K": 1000, "M": 1_000_000}
_NUMBER = re.compile(NUMBER)
_NOT_A_DIGIT = re.compile(r"\D")
_CARD = {str(card).lower(): number for number, card in catalog(game("holdem").deck).card.items()}
_AS_WRITTEN = {word.capitalize(): number for word, number in _CARD.items()}
# 888poker leaves the ranks in Swedish when the rest is English.
_RANKS = {"10": "t", "kn": "j", "d": "q", "e": "a"}
_SUITS = str.maketrans("♣♦♥♠", "cdhs", "\ufe0f")
_SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "￥": "CNY", "₹": "INR", "₮": "USDT"}
_SYMBOL = re.compile(f"[{''.join(_SYMBOLS)}]")
_CODE = re.compile(r"\b(?:USD|EUR|GBP|CAD|AUD|CNY|INR|JPY|RUB|SEK|BRL|HKD|KRW|CHF)\b")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_CLOCK = r"(?P<H>\d\d?):(?P<M>\d\d?)(?::(?P<S>\d\d?))?"
_TIMES = [
    re.compile(r"(?P<y>\d{4})[/-](?P<m>\d\d?)[/-](?P<d>\d\d?)[ T-]{1,3}" + _CLOCK),
    re.compile(r"(?P<d>\d\d) (?P<m>\d\d) (?P<y>\d{4}) " + _CLOCK),
    re.compile(r"(?P<m>[A-Z][a-z]{2})[a-z]{0,6} (?P<d>\d\d?),? " + _CLOCK + r" \S+ (?P<y>\d{4})"),
]
_HOLDEM = r"(?:texas )?hold ?['’`]?em"
_GAMES = {
    r"fusion|double hold\S*|unfold|irish|pineapple|badeu\w*|badac\w*|a-5|5 card stud": None,
    r"6\+(?= ?(?:texas )?hold)|six plus|short ?deck": "short-deck",
    r"omaha|courchevel|\b[pn]lo(?![a-z])": "omaha",
    r"razz": "razz",
    r"stud": "stud",
    r"badugi": "badugi",
    r"2-7|deuce|lowball ?27": "deuce-to-seven",
    r"draw": "standard",
    rf"{_HOLDEM}|\bnlh": "holdem",
}
# A game with the words around it, as in "FL Short Deck Hold'em" and "2-7 Triple Draw".
_GAME = re.compile(
    rf"(?:\b(?:fl|(?:no|pot|fix\w*) limit|limit) (?:\d card )??)?(?:({')|('.join(_GAMES)}))"
    rf"(?: ?{_HOLDEM}| \w+ draw)?"
)
_HI_LO = r"hi(?:gh)?[ /_-]?lo|h/l|(?:omaha|stud) ?(?:hl|8)\b|[pn]lo8|8 or better"
_BOARD_SIZES = {"PRE-FLOP": 1, "FLOP": 3, "TURN": 4, "RIVER": 5}
_RUNS = {"FIRST": 0, "1": 0, "SECOND": 1, "2ND": 1, "2": 1, "THIRD": 2, "3RD": 2, "3": 2}
_LATER_ROUND = re.compile(r"(?<!PRE-)DRAW|[4-7]TH|FOURTH|FIFTH|SIXTH|SEVENTH")


@lru_cache(maxsize=8192)
def amounts(text: str) -> tuple[int, ...]:
    """Each number in the text. There is at least one."""
    found = tuple(map(_amount, _NUMBER.findall(text)))
    if not found:
        raise UnsettledError(UNREADABLE, f"{quoted(text)} has no amount")
    return found


def rounding_of(text: str) -> int:
    """How far the first amount may be from the truth: 10 for 1.32k, and 0 for 1320."""
    number = _NUMBER.findall(text)[0]
    decimals = _NOT_A_DIGIT.split(number[:-1])[1:]
    return int(_SCALES.get(number[-1], 0) * UNIT // 10 ** len("".join(decimals)))


def _amount(text: str) -> int:
    whole, _, cents = text.partition(".")
    if whole.isdecimal() and len(cents) < 3 and text[-1].isdecimal():  # the usual spelling, quickly
        return int(whole + cents.ljust(2, "0")) * CENT
    if text[-1] in _SCALES:
        return int(_NOT_A_DIGIT.sub("", text)) * rounding_of(text)
    *groups, last = _NOT_A_DIGIT.split(text)
    # No site writes thousandths, but for amounts below one.
    if not groups or (len(last) == 3 and groups != ["0"]):
        return int("".join(groups) + last) * UNIT
    return int("".join(groups)) * UNIT + int(last[:6].ljust(6, "0"))


def card(word: str) -> int | None:
    """None for a card that is face down."""
    word = word.lower().translate(_SUITS)
    number = _CARD.get(word)
    if number is None:
        number = _CARD.get(_RANKS.get(word[:-1], "?") + word[-1:])
    if number is None and word.strip("x?*_-#"):
        raise UnsettledError(IMPOSSIBLE_CARDS, f"{quoted(word)} is not a card")
    return number


def cards_in(text: str) -> bytes:
    """The cards in the first brackets, and in any that follow at once."""
    inside = text.partition("[")[2].rpartition("]")[0]
    try:
        return bytes(map(_AS_WRITTEN.__getitem__, inside.replace("] [", " ").split()))
    except KeyError:
        pass
    start = text.find("[")
    found = b""
    while start >= 0 and (end := text.find("]", start)) > 0:
        numbers = map(card, text[start + 1 : end].replace(",", " ").split())
        found += bytes([number for number in numbers if number is not None])
        start = text.find("[", end, end + 3)
    return found


@lru_cache(maxsize=256)
def game_in(title: str) -> tuple[str | None, str]:
    """The last game named, and the text from there on.

    What comes before it is the name of a tournament or a mixed game, which may name any other.
    """
    found = [*_GAME.finditer(title.lower())]
    if not found:
        return None, title
    name, about = [*_GAMES.values()][(found[-1].lastindex or 0) - 1], title[found[-1].start() :]
    is_split = name in ("omaha", "stud") and re.search(_HI_LO, about.lower())
    return f"{name}-hi-lo" if is_split else name, about


@lru_cache(maxsize=256)
def street_in(heading: str) -> tuple[int, int | None, bool]:
    """The size of the board, its run if one is named, and whether a round of bets begins."""
    words = re.findall(r"[\w-]+", heading.upper())
    size = max((_BOARD_SIZES.get(word, 0) for word in words), default=0)
    run = next((_RUNS[word] for word in words if word in _RUNS), None)
    # Courchevel turns one card before the first round.
    return size, run, size > 1 or bool(_LATER_ROUND.search(" ".join(words)))


@lru_cache(maxsize=256)
def currency_in(text: str) -> str | None:
    found = _CODE.search(text) or _SYMBOL.search(text)
    return _SYMBOLS.get(found[0], found[0]) if found else None


def time_in(text: str) -> tuple[datetime | None, str]:
    """The first time in the text, on the log's own clock, and the text before it."""
    for pattern in _TIMES:
        if found := pattern.search(text):
            with suppress(ValueError):  # the usual spelling, quickly
                return datetime.fromisoformat(found[0].replace("/", "-")), text[: found.start()]
            month = found["m"]
            year, day, hour, minute, second = (int(found[part] or 0) for part in "ydHMS")
            number = int(month) if month.isdigit() else _MONTHS.find(month.lower()) // 4 + 1
            try:
                time = datetime(year, number, day, hour, minute, second)
            except ValueError:
                time = None
            return time, text[: found.start()]
    return None, text
