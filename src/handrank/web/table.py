"""The Table view: equity, and whichever of outs, holdings and the showdown the deal allows."""

import re
from collections import defaultdict
from collections.abc import Iterator

from handrank.analysis.breakdown import breakdown
from handrank.analysis.equity import equity
from handrank.analysis.hands import Hand
from handrank.analysis.outs import outs
from handrank.analysis.players import MAX_PLAYERS, OpenDeal, read_open_deal
from handrank.analysis.showdown import showdown
from handrank.analysis.showdown.boards import dealt_once
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.engine.engines import engine_for, leaders
from handrank.errors import HandrankError
from handrank.rules.game import Game
from handrank.rules.sizes import board_sizes, hole_sizes, order_counts
from handrank.web.fields import as_player
from handrank.web.question import Answer, FieldError, Question

_PLACE = re.compile(r"player (\d+)|board (\d)|the (board|dead)")


def answer(question: Question) -> Answer:
    game, dead = question.game, question.text("dead")
    boards = question.texts("boards", 2) or [""]
    typed = list(map(as_player, question.texts("players", MAX_PLAYERS)))
    try:
        deal = read_open_deal(typed, None, dead, game, boards)
        players = [p.range or text for p, text in zip(deal.players, typed, strict=True)]
        # With a seed, a shared address shows everyone the same figures.
        result = equity(players, boards=boards, dead=dead, seed=0, game=game)
    except HandrankError as error:
        raise _placed(error) from None
    names = ["equity", "win", "tie", "stderr", *(["high", "low", "scoop"] if game.low else [])]
    found: Answer = {name: getattr(result, name) for name in names}
    found |= {"exact": result.exact, "trials": result.trials}
    found["runs"] = list(map(_run, _by_board(deal)))
    if deal.own != hole_sizes(game)[0]:
        found["note"] = (
            f"Every player is dealt {deal.own} cards, to match the largest hand. "
            f"The usual number is {hole_sizes(game)[0]}."
        )
    return found


def _by_board(deal: OpenDeal) -> Iterator[OpenDeal]:
    """A deal for each board, in which the cards of the other are dead."""
    boards = [deal.board, *deal.other_boards]
    for place, board in enumerate(boards):
        others = dealt_once([board, *boards[:place], *boards[place + 1 :]])[1:]
        yield deal._replace(board=board, dead=deal.dead + b"".join(others), other_boards=())


def _run(deal: OpenDeal) -> Answer:
    """What can be said of one board."""
    game, write = deal.game, catalog(deal.game.deck).write
    is_complete = len(deal.board) == game.board
    found: Answer = {"complete": is_complete}
    if not is_complete and len(deal.board) not in board_sizes(game, deal.own):
        return found
    board = write(deal.board)
    gone = write(b"".join(player.cards for player in deal.players) + deal.dead)
    found["holdings"] = [
        None if given is None else breakdown(given, board, dead=gone)._report().data
        for _, given in deal.players
    ]
    if all(map(deal.is_known, range(len(deal.players)))):
        hands = [write(player.cards) for player in deal.players]
        result = showdown(hands, board or None, game=game)
        found["showdown"] = {
            "winners": result.winners,
            "low_winners": result.low_winners,
            "explanation": result.explanation,
            "hands": [_hand(game, hand) for hand in result.hands],
            "low_hands": [_hand(game, hand) for hand in result.low_hands],
        }
        if not is_complete:
            found["outs"] = _outs(deal, hands)
    return found


def _hand(game: Game, hand: Hand | None) -> Answer | None:
    if hand is None:
        return None
    deck = catalog(game.deck)
    as_dealt = [deck.card[number] for number in read_cards(game.deck, hand._shown)]
    cards = as_dealt if order_counts(game) else hand.cards
    return {"description": hand.description, "cards": list(map(str, cards))}


def _outs(deal: OpenDeal, hands: list[str]) -> list[Answer]:
    game, write = deal.game, catalog(deal.game.deck).write
    found = []
    for seat, player in enumerate(outs(hands, write(deal.board), dead=write(deal.dead), game=game)):
        groups = defaultdict(list)
        for category, cards in player.by_category.items():
            for card in map(str, cards):
                label = _half_gained(deal, seat, card, category) if game.low else category
                groups[label].append(card)
        ties = list(map(str, player.ties))
        found.append({"wins": len(player.wins), "ties": ties, "groups": list(groups.items())})
    return found


def _half_gained(deal: OpenDeal, seat: int, card: str, category: str) -> str:
    """An out of a hi-lo game may owe nothing to the category of the high hand."""
    engine, hands = engine_for(deal.game), [player.cards for player in deal.players]
    before = map(leaders, engine.scores(hands, deal.board))
    after = map(leaders, engine.scores(hands, deal.board + read_cards(deal.game.deck, card)))
    halves = zip((f"high: {category}", "low"), before, after, strict=True)
    gained = [
        name
        for name, was, now in halves
        if seat in now and (seat not in was or len(now) < len(was))
    ]
    return ", and ".join(gained) or "spoils the low"


def _placed(error: HandrankError) -> HandrankError:
    """A message starts with its place, or ends with the places that clash."""
    message = str(error)
    places = list(_PLACE.finditer(message))
    if not places:
        return error
    seat, board, part = (places[0] if places[0].start() == 0 else places[-1]).groups()
    if seat:
        return FieldError(message, f"players-{int(seat) - 1}")
    return FieldError(message, "dead" if part == "dead" else f"boards-{int(board or 1) - 1}")
