"""The Rules view: a rule text's counts, and what is odd about its order."""

from collections.abc import Iterator, Mapping
from typing import Any

from handrank.analysis.census import census
from handrank.errors import HandrankError, listed
from handrank.rules.game import Game, hole_sizes
from handrank.rules.rule_lines import line_of
from handrank.rules.sizes import playing_size
from handrank.web.question import Answer, FieldError, Question


def counts(question: Question) -> Answer:
    """A number of `cards` that the game does not deal gives way to a full deal."""
    game, wanted = question.game, question.fields.get("cards")
    full = hole_sizes(game)[0] + game.board
    most = max(hole_sizes(game)) + game.board
    sizes = [full] if game.use_hole else list(range(playing_size(game), most + 1))
    cards = sizes[sizes.index(wanted)] if wanted in sizes else full
    try:
        result = census(cards=cards, game=game)
    except HandrankError as error:
        text = question.fields.get("rules")
        line = line_of(error, text) if isinstance(text, str) else None
        raise FieldError(str(error), "game", line) from None
    return {
        "name": game.name,
        "board": game.board,
        "cards": cards,
        "sizes": sizes,
        # Counts may pass what a script's numbers hold exactly, so they go as text.
        "total": f"{result.total:,}",
        "distinct": result.distinct,
        "categories": [
            {"name": name, "count": f"{count:,}", "chance": count / result.total}
            for name, count in result.counts.items()
        ],
        "warnings": list(_warnings(game, result.counts)),
    }


def _warnings(game: Game, counted: Mapping[str, int]) -> Iterator[dict[str, Any]]:
    """Where low wins, the rare hands are meant to rank lowest."""
    above: list[str] = []
    for name, count in counted.items():
        commoner = [f"“{other}”" for other in above if counted[other] > count]
        if not count:
            yield {"category": name, "message": f"No hand is “{name}”."}
        elif commoner and game.ranking.wins == "high":
            message = f"“{name}” is rarer than {listed(commoner, 'and')}, but ranks lower."
            yield {"category": name, "message": message}
        above.append(name)
