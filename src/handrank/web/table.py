"""The Table view: equity, and whichever of outs, holdings and the showdown the deal allows."""

import re

from handrank.analysis.breakdown import breakdown
from handrank.analysis.equity import equity
from handrank.analysis.outs import outs
from handrank.analysis.players import MAX_PLAYERS, OpenDeal, read_open_deal
from handrank.analysis.showdown import showdown
from handrank.cards.deck import catalog
from handrank.errors import HandrankError
from handrank.rules.sizes import board_sizes
from handrank.web.fields import as_player
from handrank.web.question import Answer, FieldError, Question

_PLACE = re.compile(r"player (\d+)|the (board|dead)")


def answer(question: Question) -> Answer:
    game, board, dead = question.game, question.text("board"), question.text("dead")
    typed = list(map(as_player, question.texts("players", MAX_PLAYERS)))
    try:
        deal = read_open_deal(typed, board, dead, game)
        players = [p.range or text for p, text in zip(deal.players, typed, strict=True)]
        # With a seed, a shared address shows everyone the same figures.
        result = equity(players, board, dead=dead, seed=0, game=game)
    except HandrankError as error:
        raise _placed(error) from None
    names = ["equity", "win", "tie", "stderr", *(["high", "low", "scoop"] if game.low else [])]
    found: Answer = {name: getattr(result, name) for name in names}
    found |= {"exact": result.exact, "trials": result.trials}
    found["complete"] = len(deal.board) == game.board
    if found["complete"] or len(deal.board) in board_sizes(game, deal.own):
        found["holdings"] = _holdings(deal, board)
        if all(map(deal.is_known, range(len(typed)))):
            found["showdown"] = showdown(typed, board or None, game=game)._report().data
            if not found["complete"]:
                found["outs"] = outs(typed, board, dead=dead, game=game)._report().data
    return found


def _holdings(deal: OpenDeal, board: str) -> list[Answer | None]:
    known = b"".join(player.cards for player in deal.players) + deal.dead
    gone = catalog(deal.game.deck).write(known)
    return [
        None if given is None else breakdown(given, board, dead=gone)._report().data
        for _, given in deal.players
    ]


def _placed(error: HandrankError) -> HandrankError:
    """A message starts with its place, or ends with the places that clash."""
    message = str(error)
    places = list(_PLACE.finditer(message))
    if not places:
        return error
    seat, part = (places[0] if places[0].start() == 0 else places[-1]).groups()
    return FieldError(message, part or f"players-{int(seat) - 1}")
