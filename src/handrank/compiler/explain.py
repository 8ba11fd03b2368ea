"""Plans in words."""

from handrank.cards.deck import catalog
from handrank.compiler.plan import Plan
from handrank.compiler.sight import SuitGroup, groups_of, whole_sight
from handrank.errors import counted, listed
from handrank.rules.ranking import is_positional, weakest_first
from handrank.rules.reference import Judge

# In the planner's costs, in which hold'em's is 4. It reckons second looks a little low.
_SLOW, _SLOW_SPLIT = 12.0, 40.0
METHODS = {
    "ordered": "one look-up, by the cards in their order",
    "unordered": "one look-up, by the cards sorted",
    "sums": "one look-up, by the ranks; another where enough cards share a suit",
    "split": "a look-up for each choice of own cards, by the board; again where suits count",
    "subsets": "the best of several narrower rows",
}


def symmetries(judge: Judge, suit_classes: tuple[int, ...]) -> str:
    suits = judge.deck.suits
    alike = [
        " ".join(suit for suit, its in zip(suits, suit_classes, strict=False) if its == label)
        for label in dict.fromkeys(suit_classes)
        if suit_classes.count(label) > 1
    ]
    return "; ".join(alike) or "none"


def later_stages(plan: Plan) -> str:
    """What follows the first look-up, or stands in its place."""
    if plan.method == "subsets" and plan.inner:
        rows = counted(len(plan.cover) // plan.inner.own, "row")
        return f"{rows} of {plan.inner.own} cards, by {plan.inner.method}"
    if plan.method == "subsets":
        return "every choice of cards, by its class"
    share = sum(look.share_of_rows for look in plan.looks)
    some = "most" if share > 0.7 else f"{100 * share:.2g}% of"
    stages = [f"a second look at {some} rows"] * bool(plan.looks)
    stages += ["the cards' position"] * (plan.method == "sums" and plan.tie_break != "groups")
    return ", then ".join(stages)


def why_slow(judge: Judge, plan: Plan, section: str) -> str | None:
    """The rule that keeps a quicker method out, or None if the plan is quick."""
    width, size = plan.own + plan.board, judge.ranking.size
    if plan.cost <= (_SLOW_SPLIT if plan.method == "split" else _SLOW):
        return None
    if is_positional(judge.ranking) and width > size:
        return f"{section}.ties: the order of each choice of {size} cards counts"
    if judge.suit_value:
        return f"{section}.suit_order: every card differs from every other"
    names = [category.name for category in weakest_first(judge.ranking)]
    for matcher in judge.matchers:
        if matcher.by_cards:
            return f"the category {names[matcher.strength - 1]!r}: a CardPattern sees every card"
    seen = [
        (group, names[matcher.strength - 1])
        for matcher in judge.matchers
        for group in groups_of(judge, matcher)
    ]
    if seen:
        group, name = max(seen, key=lambda pair: len(pair[0].suits) / pair[0].need)
        narrow = len(group.suits) > 1 or group.need < size or whole_sight(judge).every_card
        if narrow or (plan.method != "subsets" and width <= 9):
            return f"the category {name!r}: it sees {_in_words(judge, group)}"
        if plan.use_own is not None and judge.ranking.wins != "high":
            return f"the category {name!r}, with deal.use_hole: a flush can make a hand worse"
    if plan.use_own is not None:
        return f"deal.use_hole: there are many choices of {plan.use_own} own cards"
    kinds = f"{len(judge.names)} ranks" + " and wild cards" * bool(catalog(judge.deck).wild_numbers)
    return f"the size of the hand: {width} cards of {kinds} are too many for one small table"


def _in_words(judge: Judge, group: SuitGroup) -> str:
    suits = [judge.deck.suits[suit] for suit in sorted(group.suits)]
    where = f"among {listed(suits, 'and')}" if len(suits) > 1 else "of one suit"
    return f"as few as {counted(group.need, 'card')} {where}"
