"""Hands in words, as players say them."""

from itertools import groupby
from typing import Literal, NamedTuple

from handrank.cards.deck import catalog
from handrank.errors import listed
from handrank.rules.matcher import Matcher
from handrank.rules.names import plural, rank_word, suit_beats, with_article
from handrank.rules.patterns import Groups, Run, Suited, Unlike
from handrank.rules.ranking import Category, is_positional, weakest_first
from handrank.rules.reference import Judge, Signature
from handrank.rules.runs import WHEEL_TIER

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")

Role = Literal["group", "run", "wheel", "card", "kicker"]


class Term(NamedTuple):
    """One value of a signature, as a level, and what it speaks for: `size` cards in that role."""

    role: Role
    size: int
    level: int


def category_of(judge: Judge, signature: Signature) -> Category:
    return weakest_first(judge.ranking)[signature[0] - 1]


def ranks_and_suits(judge: Judge, signature: Signature) -> tuple[Signature, Signature]:
    """The values after the category, parted where those of `suit_order` begin."""
    values = signature[1:]
    if not judge.suit_value:
        return values, ()
    if is_positional(judge.ranking):
        return values[: len(values) // 2], values[len(values) // 2 :]
    start = len(values) - values[::-1].index(judge.end_mark(judge.matcher_of[signature[0]]))
    return values[: start - 1], values[start:]


def _levels(judge: Judge, values: Signature) -> list[int]:
    return [judge.sign * value - judge.lowest for value in values]


def _terms(judge: Judge, matcher: Matcher, levels: list[int]) -> list[Term]:
    """Retraces how the reference lays out a signature where ties go by groups."""
    terms: list[Term] = []
    for picker in matcher.pickers:
        if isinstance(picker, Groups):
            sizes = picker._arguments
            terms += [Term("group", *pair) for pair in zip(sizes, levels, strict=False)]
            levels = levels[len(sizes) :]
        elif isinstance(picker, Run) and levels:
            is_wheel = False
            if judge.context.runs.places_wheel:
                is_wheel, levels = levels[0] == WHEEL_TIER, levels[1:]
            count = picker._span if picker._gap else 1
            terms.append(Term("wheel" if is_wheel else "run", picker._span, levels[0]))
            terms += [Term("card", 1, level) for level in levels[1:count]]
            levels = levels[count:]
    spare = judge.ranking.size - (1 if matcher.takes_any else matcher.span)
    made = max(0, len(levels) - spare) if judge.ranking.kickers else len(levels)
    return terms + [Term("card" if n < made else "kicker", 1, v) for n, v in enumerate(levels)]


def _word(judge: Judge, level: int) -> str:
    """A negative level is a rank that stands below the lowest, in a run."""
    return "low " * (level < 0) + rank_word(judge.deck, judge.names[level])


def _top(judge: Judge, term: Term) -> str:
    if term.role == "wheel":
        return "-".join(judge.names[level] for level in range(-1, term.size - 1))
    return f"{_word(judge, term.level)} high"


def describe(judge: Judge, signature: Signature) -> str:
    """Depends on the signature alone, so a score has one description."""
    if not signature[0]:
        return "no low"
    name, matcher = category_of(judge, signature).name, judge.matcher_of.get(signature[0])
    if matcher is None or matcher.tie_breakers or signature[0] in judge.mixed:
        return name
    levels = _levels(judge, ranks_and_suits(judge, signature)[0])
    if is_positional(judge.ranking):
        levels = _by_groups(judge, matcher, levels)
    terms = _terms(judge, matcher, levels)
    if matcher.takes_any and terms and judge.sign < 0:
        return "-".join(_word(judge, term.level) for term in terms[:2]) + " low"
    detail = _detail(judge, matcher, name, terms) if terms else ""
    return f"{name}, {detail}" if detail else name


def _detail(judge: Judge, matcher: Matcher, name: str, terms: list[Term]) -> str:
    """What tells a hand from others of its category. Nothing, where the category says it all."""
    first, choices = terms[0], len(judge.names if matcher.levels is None else matcher.levels)
    if first.role in ("run", "wheel"):
        return "" if matcher.levels and choices == first.size else _top(judge, first)
    groups = []
    if first.role == "group":
        count = len(next(p for p in matcher.pickers if isinstance(p, Groups))._arguments)
        groups = terms[:count]
        if matcher.levels and choices == count and first.size == groups[-1].size:
            return ""
    if matcher.takes_any or [group.size for group in groups] == [1]:
        says_high = {"high", "highest", "card"} & set(name.lower().replace("-", " ").split())
        return _word(judge, first.level) if says_high else _top(judge, first)
    if groups:
        return _groups_in_words(judge, groups)
    if any(isinstance(picker, Unlike) for picker in matcher.pickers):
        return "-".join(judge.names[term.level] for term in terms[: matcher.span])
    return _top(judge, first) if any(isinstance(p, Suited) for p in matcher.pickers) else ""


def _groups_in_words(judge: Judge, groups: list[Term]) -> str:
    """Such as `aces and nines`, `kings over fives` or `aces with a two`."""
    sets = " over ".join(
        listed((plural(_word(judge, group.level)) for group in equals), "and")
        for size, equals in groupby(groups, key=lambda group: group.size)
        if size > 1
    )
    singles = [_word(judge, group.level) for group in groups if group.size == 1]
    if not sets:
        return listed(singles, "and")
    return f"{sets} with {listed(map(with_article, singles), 'and')}" if singles else sets


def _by_groups(judge: Judge, matcher: Matcher, levels: list[int]) -> list[int]:
    """A positional signature's faces as ties by groups would give them, where the faces tell."""
    if any(judge.face_level(card) in levels for card in catalog(judge.deck).wild_numbers):
        return []
    levels = sorted(levels, reverse=True)
    if matcher.takes_any:
        return levels
    by_ranks_alone = len(matcher.pickers) == 1 and not matcher.picks_by_suit
    if not by_ranks_alone or not isinstance(matcher.pickers[0], Groups | Run):
        return []
    leads = [lead for lead, _ in matcher.stock_matches([(level, 0) for level in levels])]
    return list(max(leads, default=()))


def what_decides(judge: Judge, winner: Signature, loser: Signature) -> str:
    """Why the first of two unequal hands wins."""
    won, lost = describe(judge, winner), describe(judge, loser)
    if winner[0] != loser[0]:
        return f"{won}{',' if ',' in won else ''} beats {lost}"
    name, matcher = category_of(judge, winner).name, judge.matcher_of[winner[0]]
    (ours, our_suits), (theirs, their_suits) = (ranks_and_suits(judge, s) for s in (winner, loser))
    if ours == theirs:
        return f"both have {won}; {_suit_decides(judge, our_suits, their_suits)}"
    if any(each.tie_breakers for each in judge.alternatives[winner[0]]):
        return f"both have {name}; the category's own tie-break decides"
    if is_positional(judge.ranking):
        at = _first_difference(ours, theirs)
        levels = _levels(judge, (ours[at], theirs[at]))
        better, worse = ("joker" if level < 0 else _word(judge, level) for level in levels)
        return f"both have {name}; {_position(judge, at)} decides: the {better} beats the {worse}"
    if winner[0] in judge.mixed:
        return f"both have {name}; the first of their ranks that differs decides"
    pairs = zip(*(_terms(judge, matcher, _levels(judge, v)) for v in (ours, theirs)), strict=False)
    for better_term, worse_term in pairs:
        if better_term.level != worse_term.level or (
            (better_term.role == "wheel") != (worse_term.role == "wheel")
        ):
            return _rank_decides(judge, name, won, lost, better_term, worse_term)
    return f"both have {won}; one makes it with more cards, and those count too"


def _first_difference(ours: Signature, theirs: Signature) -> int:
    return next(at for at, pair in enumerate(zip(ours, theirs, strict=True)) if len(set(pair)) > 1)


def _position(judge: Judge, at: int) -> str:
    return f"the {_ORDINALS[at]} card from the {judge.ranking.ties.split('-')[0]}"


def _suit_decides(judge: Judge, ours: Signature, theirs: Signature) -> str:
    at = _first_difference(ours, theirs)
    better, worse = (judge.deck.suits[judge.suit_value.index(v[at])] for v in (ours, theirs))
    card = _position(judge, at) if is_positional(judge.ranking) else f"the {_ORDINALS[at]} card"
    return f"the ranks tie, so the suit of {card} decides: {suit_beats(judge.deck, better, worse)}"


def _rank_decides(judge: Judge, name: str, won: str, lost: str, ours: Term, theirs: Term) -> str:
    better, worse = _word(judge, ours.level), _word(judge, theirs.level)
    both = f"both have {won if won == lost else name}"
    if "wheel" in (ours.role, theirs.role):
        place = "second highest" if judge.ranking.wheel == "second" else "highest"
        return (
            f"{both}; {_top(judge, ours)} beats {_top(judge, theirs)}, "
            f"as the wheel is the {place} run{' and low wins' * (judge.sign < 0)}"
        )
    if ours.role == "group" and ours.size > 1:
        return f"{both}; {plural(better)} beat {plural(worse)}"
    if won != lost and judge.sign < 0:
        return f"{won} beats {lost}; the {better} is lower than the {worse}"
    if won != lost and won.endswith((f", {better}", f", {better} high")):
        return f"{both}; {better} high beats {worse} high"
    if won != lost:
        return f"{both}; the {better} beats the {worse}"
    if ours.role == "kicker" and judge.sign > 0:
        return f"{both}; the {better} kicker beats the {worse}"
    return f"{both}; the first card that differs decides: the {better} beats the {worse}"
