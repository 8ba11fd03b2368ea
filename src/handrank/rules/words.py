"""Hands in words, as players say them."""

from handrank.rules.matcher import Matcher
from handrank.rules.patterns import Groups, Run, Suited, Unlike
from handrank.rules.ranking import Category, is_positional, weakest_first
from handrank.rules.reference import Judge, Signature

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_WORDS = {str(number): word for number, word in enumerate(_NUMBERS.split())}
_WORDS |= {"T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def category_of(judge: Judge, signature: Signature) -> Category:
    return weakest_first(judge.ranking)[signature[0] - 1]


def _test_of(judge: Judge, signature: Signature) -> Matcher | None:
    return next((test for test in judge.matchers if test.strength == signature[0]), None)


def _name(judge: Judge, value: int) -> str:
    level = judge.sign * value - judge.lowest
    return judge.names[level] if level >= 0 else "joker"


def _word(judge: Judge, value: int) -> str:
    name = _name(judge, value)
    return _WORDS.get(name.upper(), name)


def _plural(word: str) -> str:
    return word + ("es" if word.endswith(("x", "s")) else "s")


def _group_sizes(test: Matcher) -> tuple[int, ...]:
    """The sizes of the groups that a signature starts with, if it starts with groups."""
    leading = next((shape for shape in test.pickers if isinstance(shape, Groups | Run)), None)
    return leading._arguments if isinstance(leading, Groups) else ()


def describe(judge: Judge, signature: Signature) -> str:
    """Depends on the signature alone, so a score has one description."""
    if not signature[0]:
        return "no low"
    name, test = category_of(judge, signature).name, _test_of(judge, signature)
    if is_positional(judge.ranking):
        signature = _by_groups(judge, signature)
    values = signature[1:]
    if test is None or not values:
        return name
    words = [_word(judge, value) for value in values]
    kinds = {type(shape) for shape in test.pickers}
    if sizes := _group_sizes(test):
        groups = [_plural(w) if size > 1 else w for w, size in zip(words, sizes, strict=False)]
        joint = " over " if len(sizes) == 2 and sizes[0] > sizes[1] else " and "
        head = ", ".join(groups[:-1])
        return f"{name}, {head + joint if head else ''}{groups[-1]}"
    if Run in kinds and len(test.levels or judge.names) == test.span:
        return name  # there is only one, as with a royal flush
    if Unlike in kinds:
        return f"{name}, {'-'.join(_name(judge, value) for value in values[: test.span])}"
    if test.takes_any:
        return f"{'-'.join(words[:2])} low" if judge.sign < 0 else f"{name}, {words[0]}"
    return f"{name}, {words[0]} high" if kinds & {Run, Suited} else name


def _by_groups(judge: Judge, signature: Signature) -> Signature:
    """A positional signature's faces as ties by groups would give them, where the faces tell."""
    test = _test_of(judge, signature)
    levels = sorted((judge.sign * value - judge.lowest for value in signature[1:]), reverse=True)
    if test is None or any(level < 0 or judge.names[level] in judge.deck.wild for level in levels):
        return signature[:1]
    if not test.takes_any:
        leading = next((shape for shape in test.pickers if isinstance(shape, Groups | Run)), None)
        if leading is None or len(test.pickers) > 1:
            return signature[:1]
        hand = [(level, 0) for level in levels]
        levels = list(max((lead for lead, _ in test.stock_matches(hand)), default=()))
    return (signature[0], *(judge.sign * (judge.lowest + level) for level in levels))


def what_decides(judge: Judge, winner: Signature, loser: Signature) -> str:
    """Why the first of two unequal hands wins."""
    won, lost = describe(judge, winner), describe(judge, loser)
    if winner[0] != loser[0]:
        return f"{won}{',' if ',' in won else ''} beats {lost}"
    at = next(i for i in range(1, len(winner)) if winner[i] != loser[i]) - 1
    better, worse = _word(judge, winner[at + 1]), _word(judge, loser[at + 1])
    shared = won if won == lost else category_of(judge, winner).name
    if is_positional(judge.ranking):
        side = judge.ranking.ties.split("-")[0]
        return (
            f"both have {category_of(judge, winner).name}; the {_ORDINALS[at]} card from the "
            f"{side} decides: the {better} beats the {worse}"
        )
    test = _test_of(judge, winner)
    assert test is not None
    sizes = _group_sizes(test)
    if at < len(sizes) and sizes[at] > 1:
        return f"both have {shared}; {_plural(better)} beat {_plural(worse)}"
    if won != lost and judge.sign < 0:
        return f"{won} beats {lost}; the {better} is lower than the {worse}"
    if won != lost:
        return f"both have {shared}; {better} high beats {worse} high"
    spare = judge.ranking.size - (1 if test.takes_any else test.span)
    if at >= len(winner) - 1 - spare and judge.ranking.kickers and judge.sign > 0:
        return f"both have {shared}; the {better} kicker beats the {worse}"
    return (
        f"both have {shared}; the first card that differs decides: the {better} beats the {worse}"
    )
