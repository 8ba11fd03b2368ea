"""Which poker hand wins, how rare it is, and what it may become, under any rules.

>>> import handrank as hr
>>> hr.winners(["4S 5S 6S 7S 8S", "KS KC KH 2S 3D"])
['4S 5S 6S 7S 8S']
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Each name is imported on first use, so that a command starts quickly.
_HOMES = {
    "analysis.census": "Census census",
    "analysis.completion": "best_hand worst_hand",
    "analysis.breakdown": "Breakdown breakdown",
    "analysis.draws": "Hold Payback best_holds hold_values holds payback",
    "analysis.equity": "Equity equity",
    "analysis.hands": "Hand evaluate winners",
    "analysis.house": "Choice Edge choices edge",
    "analysis.outs": "Outs outs",
    "analysis.ranges": "Range",
    "analysis.rows": "equities histograms strengths",
    "analysis.showdown": "Pot Showdown showdown",
    "cards.card": "Card",
    "cards.deck": "Deck",
    "engine.deal_index": "DealIndex",
    "engine.evaluator": "Evaluator",
    "errors": "CardError DealError HandrankError InputError LimitError RangeError RuleError",
    "formats.export": "export",
    "formats.histories": "History histories results",
    "rules.game": "Game",
    "rules.patterns": "Among CardPattern Groups InSuits Kicker Pattern RankPattern Run Suited "
    "Unlike Wilds",
    "rules.ranking": "Category Ranking",
    "rules.rule_file": "game",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

__all__ = [
    "Among", "Breakdown", "Card", "CardError", "CardPattern", "Category", "Census", "Choice",
    "DealError", "DealIndex", "Deck", "Edge", "Equity", "Evaluator", "Game", "Groups", "Hand",
    "HandrankError", "History", "Hold", "InSuits", "InputError", "Kicker", "LimitError", "Outs",
    "Pattern", "Payback", "Pot", "Range", "RangeError", "RankPattern", "Ranking", "RuleError",
    "Run", "Showdown", "Suited", "Unlike", "Wilds", "best_hand", "best_holds", "breakdown",
    "census", "choices", "digits", "edge", "equities", "equity", "evaluate", "export", "game",
    "histograms", "histories", "hold_values", "holds", "outs", "payback", "puzzles", "results",
    "showdown", "strengths", "winners", "worst_hand",
]  # fmt: skip

if TYPE_CHECKING:
    from handrank import digits, puzzles
    from handrank.analysis.breakdown import Breakdown, breakdown
    from handrank.analysis.census import Census, census
    from handrank.analysis.completion import best_hand, worst_hand
    from handrank.analysis.draws import Hold, Payback, best_holds, hold_values, holds, payback
    from handrank.analysis.equity import Equity, equity
    from handrank.analysis.hands import Hand, evaluate, winners
    from handrank.analysis.house import Choice, Edge, choices, edge
    from handrank.analysis.outs import Outs, outs
    from handrank.analysis.ranges import Range
    from handrank.analysis.rows import equities, histograms, strengths
    from handrank.analysis.showdown import Pot, Showdown, showdown
    from handrank.cards.card import Card
    from handrank.cards.deck import Deck
    from handrank.engine.deal_index import DealIndex
    from handrank.engine.evaluator import Evaluator
    from handrank.errors import (
        CardError,
        DealError,
        HandrankError,
        InputError,
        LimitError,
        RangeError,
        RuleError,
    )
    from handrank.formats.export import export
    from handrank.formats.histories import History, histories, results
    from handrank.rules.game import Game
    from handrank.rules.patterns import (
        Among,
        CardPattern,
        Groups,
        InSuits,
        Kicker,
        Pattern,
        RankPattern,
        Run,
        Suited,
        Unlike,
        Wilds,
    )
    from handrank.rules.ranking import Category, Ranking
    from handrank.rules.rule_file import game
else:

    def __getattr__(name: str) -> object:
        if name in _HOME_OF:
            globals()[name] = getattr(import_module(f"handrank.{_HOME_OF[name]}"), name)
            return globals()[name]
        if name in __all__:
            return import_module(f"handrank.{name}")
        raise AttributeError(f"module 'handrank' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
