"""The error classes, and help with wording their messages."""

from collections.abc import Iterable, Sequence


class HandrankError(ValueError):
    """Bad input. The message names the card, row or key at fault."""


class CardError(HandrankError):
    """Something that is not a card of the deck, or a card that the deck cannot supply again."""


class DealError(HandrankError):
    """Cards that make no deal of the game, or a question that has no answer."""


class RuleError(HandrankError):
    """A mistake in a game's rules, or an unknown game."""


class RangeError(HandrankError):
    """A range that cannot be read, or ranges that cannot be dealt."""


class InputError(HandrankError):
    """A file that cannot be read."""


class LimitError(HandrankError):
    """Input or work past a stated limit."""


def located(error: HandrankError, place: str) -> HandrankError:
    """The same error, with where it happened in front."""
    return type(error)(f"{place}: {error}")


def quoted(value: object, most: int = 40) -> str:
    """A value for a message, cut short if it is long."""
    if isinstance(value, str):
        return repr(value if len(value) <= most else value[:most] + "…")
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= most else text[:most] + "…"


def listed(items: Iterable[object], last: str = "or") -> str:
    *rest, final = map(str, items)
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggestion(wrong: object, choices: Sequence[str]) -> str:
    """The nearest choice, or else all of them."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in choices}
    for near in get_close_matches(str(wrong)[:100].lower(), by_lower, n=1):
        return f"did you mean {by_lower[near]!r}?"
    if not choices:
        return "there are none"
    return "choose from " + ", ".join(choices[:32]) + (", …" if len(choices) > 32 else "")


def whole_number(
    value: object, name: str, least: int, most: int, error: type[HandrankError] = DealError
) -> int:
    """Takes any integer type but `bool`."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        try:
            if least <= (number := int(value.__index__())) <= most:
                return number
        except TypeError:
            pass
    raise error(f"{name}: must be a whole number from {least:,} to {most:,}, not {quoted(value)}")
