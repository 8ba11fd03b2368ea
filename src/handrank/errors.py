"""The error classes, and help with wording their messages."""

from collections.abc import Iterable, Sequence


class HandrankError(ValueError):
    """Bad input. The message names the card, row or key at fault."""

    # Where it is in a rule text: a key and perhaps one of its values, or else a line.
    _key = ""
    _value: str | None = None
    _line: int | None = None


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


def key_error(
    key: str, reason: str, value: str | None = None, kind: type[HandrankError] = RuleError
) -> HandrankError:
    """An error about a key such as `ranking.categories[2].run`, with lists counted from 1.

    `value` is the name at fault, where the key holds several.
    """
    error = kind(f"{key}: {reason}")
    error._key = key
    error._value = value
    return error


def reworded(error: HandrankError, message: str, key: str | None = None) -> HandrankError:
    """The same error in other words. It keeps its notes, and its place unless given another key."""
    changed = type(error)(message)
    changed._key = error._key if key is None else key
    changed._value = error._value
    changed._line = error._line
    for note in getattr(error, "__notes__", ()):
        changed.add_note(note)
    return changed


def located(error: HandrankError, place: str) -> HandrankError:
    """The same error, with where it happened in front."""
    return reworded(error, f"{place}: {error}")


def within(error: HandrankError, table: str) -> HandrankError:
    """The same error, for a key that lies in this table: `run` becomes `table.run`."""
    return reworded(error, f"{table}.{error}", f"{table}.{error._key}")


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


def near_miss(wrong: object, choices: Sequence[str]) -> str | None:
    """The one choice of which this is a slip of the pen.

    A name that is merely alike means something else: `J+` is not `J`, nor `omaha8` `omaha`.
    """
    typed = _words(str(wrong)[:100])
    slips = {choice: _slips(typed, _words(choice)) for choice in choices}
    fewest = min((count for count in slips.values() if count is not None), default=None)
    nearest = [choice for choice, count in slips.items() if count == fewest]
    return nearest[0] if fewest is not None and len(nearest) == 1 else None


def _words(text: str) -> list[str]:
    """Words, numbers and symbols. Case, and how words are joined, do not count."""
    import re

    parted = re.sub(r"(?<=[^\W_])[-_'’](?=[^\W\d_])|(?<=[^\W\d_])[-_](?=\d)", " ", text.lower())
    return re.findall(r"[^\W\d_]+|\d+|\S", parted)


def _slips(typed: list[str], meant: list[str]) -> int | None:
    """How many letters are wrong, if they are few enough in each word to be a slip."""
    from difflib import SequenceMatcher

    if len(typed) != len(meant):
        # A slip in where the words part leaves room for only one more.
        joined = _slips(["".join(typed)], ["".join(meant)])
        return None if joined is None or joined > 1 else 2 * joined
    total = 0
    for ours, theirs in zip(typed, meant, strict=True):
        if ours == theirs:
            continue
        edits = SequenceMatcher(None, ours, theirs).get_opcodes()
        wrong = sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")
        length = max(len(ours), len(theirs))
        if wrong == 2 and length > 2 and sorted(ours) == sorted(theirs):
            wrong = 1  # two letters have changed places
        elif wrong > min(2, length // 4):
            return None
        if not (ours + theirs).isalpha():
            return None
        total += wrong
    return total


def suggestion(wrong: object, choices: Sequence[str]) -> str:
    """The choice that was mistyped, or else all of them."""
    if (near := near_miss(wrong, choices)) is not None:
        return f"did you mean {near!r}?"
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
    reason = f"must be a whole number from {least:,} to {most:,}, not {quoted(value)}"
    raise key_error(name, reason, kind=error)
