"""Tells comments and titles from lines of cards."""

import re

from handrank.cards.spelling import Spelling, is_mark

_COMMENT = re.compile(r"(?:^|(?<=[\s\ufeff]))#(?:\s|$)")


def without_comment(text: str) -> str:
    found = _COMMENT.search(text) if "#" in text else None
    return text[: found.start()] if found else text


def is_comment(text: str) -> bool:
    return text.startswith("#") and not without_comment(text)


def words_of(text: str) -> list[str]:
    return "".join(" " if is_mark(character) else character for character in text).split()


def is_cards(spelling: Spelling, word: str) -> bool:
    return spelling.cards_within(word)[1] == len(word)


def is_nearly_cards(spelling: Spelling, word: str) -> bool:
    """Cards run together, with a slip among them."""
    cards, covered = spelling.cards_within(word)
    return cards >= 2 and 3 * covered >= 2 * len(word)


def numbers_its_columns(spelling: Spelling, text: str) -> bool:
    """Whether it is a header such as `c1,c2,c3,c4,c5`, whose names mostly spell cards."""
    if not spelling._suited or "1" not in text or " " in text.replace(", ", ",").strip():
        return False
    named: set[str] = set()
    for word in words_of(text[:1000].lower()):
        stem = word.rstrip("0123456789")
        follows = stem != word and f"{stem}{int(word[len(stem) :]) - 1}" in named
        if follows or not is_cards(spelling, word):
            named.add(word)
        else:
            return False
    return any(is_cards(spelling, word) for word in named)


def is_title(spelling: Spelling, text: str) -> bool:
    words = words_of(text[:1000])
    if numbers_its_columns(spelling, text):
        return True
    if all(is_cards(spelling, word) or is_nearly_cards(spelling, word) for word in words):
        return False
    return 2 * sum(is_cards(spelling, word) for word in words) < len(words)
