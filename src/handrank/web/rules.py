"""The Rules view: a file's text, its export, its counts, and what is odd about its order."""

from collections.abc import Iterator, Mapping
from typing import Any

from handrank.analysis.census import census
from handrank.cards.encoding import decode, wide_encoding
from handrank.errors import HandrankError, listed, whole_number
from handrank.formats.export.files import file_texts
from handrank.rules.game import Game
from handrank.rules.rule_lines import line_of
from handrank.rules.sizes import MAX_CARDS, hole_sizes
from handrank.rules.toml import plain_lines
from handrank.web.question import Answer, FieldError, Question


def text_of_file(question: Question) -> Answer:
    """As the commands would read it, which a browser does not."""
    codec = wide_encoding(question.upload)
    text = question.upload.decode(codec, "replace") if codec else decode(question.upload)
    return {"text": plain_lines(text)}


def exported(question: Question) -> Answer:
    """The ending of `name` chooses the language. Nothing is written to disk."""
    return {"files": list(file_texts(question.game, question.text("name")).items())}


def counts(question: Question) -> Answer:
    game, wanted = question.game, question.fields.get("cards")
    full = hole_sizes(game)[0] + game.board
    cards = full if wanted is None else whole_number(wanted, "cards", 1, MAX_CARDS)
    try:
        result = census(cards=cards, game=game)
    except HandrankError as error:
        text = question.fields.get("rules")
        line = line_of(error, text) if isinstance(text, str) else None
        raise FieldError(str(error), "game", line) from None
    return {
        "cards": cards,
        # Counts may pass what a script's numbers hold exactly, so they go as text.
        "total": f"{result.total:,}",
        "distinct": result.distinct,
        "categories": [
            {"name": name, "count": f"{count:,}", "chance": count / result.total}
            for name, count in result.counts.items()
        ],
        "oddities": list(_oddities(game, result.counts)),
    }


def _oddities(game: Game, counted: Mapping[str, int]) -> Iterator[dict[str, Any]]:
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
