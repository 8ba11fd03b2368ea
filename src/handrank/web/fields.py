"""Reads each field by itself, so that it is drawn whatever is wrong elsewhere."""

from functools import lru_cache

from handrank.analysis.grid import FALLING
from handrank.analysis.players import Player, read_open_deal
from handrank.analysis.ranges.range import Range, starting_hand_weights
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.errors import DealError, HandrankError
from handrank.rules.game import Game
from handrank.web.games import has_grid
from handrank.web.question import Answer, Question

_MOST_STROKES = 500


def as_player(text: str) -> str:
    return text if text.strip() else "random"


def read(question: Question) -> Answer:
    game, text = question.game, question.text("text")
    if question.fields.get("takes_range"):
        return _seat(game, text)
    return {"cards": _names(game, read_cards(game.deck, text))}


def paint(question: Question) -> Answer:
    """A player's range after strokes that put squares in or take them out. Cards give way."""
    game = question.game
    if not has_grid(game):
        raise DealError(f"{game.name} has no grid of starting hands; type a range")
    painted = read_player(game, question.text("player")).range
    for stroke in question.parts("strokes", _MOST_STROKES):
        squares = Range(", ".join(stroke.texts("squares", len(FALLING) ** 2)), game=game)
        if stroke.fields.get("erase"):
            painted = painted - squares if painted else None
        else:
            painted = painted | squares if painted else squares
    text = str(painted) if painted else ""
    return {"text": text, "reading": _seat(game, text)}


def _names(game: Game, numbers: bytes) -> list[str]:
    return [str(catalog(game.deck).card[number]) for number in numbers]


def read_player(game: Game, text: str) -> Player:
    try:
        return read_open_deal([as_player(text), "random"], None, None, game).players[0]
    except HandrankError as error:
        raise DealError(str(error).removeprefix("player 1: ")) from None


def _seat(game: Game, text: str) -> Answer:
    cards, given = read_player(game, text)
    if given is None:
        return {"cards": _names(game, cards)}
    grid = None
    if has_grid(game):
        whole = _whole_grid(game)
        weights = starting_hand_weights(given).items()
        grid = {start.name: weight / whole[start.name] for start, weight in weights}
    return {"cards": [], "combinations": len(given), "grid": grid}


@lru_cache(maxsize=4)
def _whole_grid(game: Game) -> dict[str, float]:
    weights = starting_hand_weights(Range("any", game=game))
    return {start.name: weight for start, weight in weights.items()}
