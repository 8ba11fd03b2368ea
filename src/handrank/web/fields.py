"""Reads each field by itself, so that its cards show at once, whatever is wrong elsewhere."""

from collections.abc import Callable
from functools import lru_cache

from handrank.analysis.grid import FALLING
from handrank.analysis.players import MAX_PLAYERS, Player, read_open_deal
from handrank.analysis.ranges.range import Range, starting_hand_weights
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.errors import DealError, HandrankError
from handrank.rules.game import Game
from handrank.web.games import has_grid
from handrank.web.question import Answer, Question


def as_player(text: str) -> str:
    return text if text.strip() else "random"


def read(question: Question) -> Answer:
    """`players` may be ranges, and `cards` are plain cards."""
    game = question.game
    return {
        "players": [_tried(_seat, game, text) for text in question.texts("players", MAX_PLAYERS)],
        "cards": [_tried(_cards, game, text) for text in question.texts("cards", MAX_PLAYERS)],
    }


def paint(question: Question) -> Answer:
    """A player's range with squares of the grid put in or taken out. Known cards give way."""
    game = question.game
    if not has_grid(game):
        raise DealError(f"{game.name} has no grid of starting hands; type a range")
    given = _player(game, question.text("player")).range
    squares = Range(", ".join(question.texts("squares", len(FALLING) ** 2)), game=game)
    if question.fields.get("erase"):
        painted = None if given is None else given - squares
    else:
        painted = squares if given is None else given | squares
    return {"text": str(painted) if painted else ""}


def _tried(reader: Callable[[Game, str], Answer], game: Game, text: str) -> Answer:
    try:
        return reader(game, text)
    except HandrankError as error:
        return {"error": str(error), "cards": []}


def _names(game: Game, numbers: bytes) -> list[str]:
    return [str(catalog(game.deck).card[number]) for number in numbers]


def _cards(game: Game, text: str) -> Answer:
    return {"cards": _names(game, read_cards(game.deck, text))}


def _player(game: Game, text: str) -> Player:
    try:
        return read_open_deal([as_player(text), "random"], None, None, game).players[0]
    except HandrankError as error:
        raise DealError(str(error).removeprefix("player 1: ")) from None


def _seat(game: Game, text: str) -> Answer:
    cards, given = _player(game, text)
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
