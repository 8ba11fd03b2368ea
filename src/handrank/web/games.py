"""What the page must know of a game to draw it: its cards, sizes and categories."""

import random
from itertools import islice

from handrank.analysis.grid import FALLING, StartingHand
from handrank.analysis.players import MAX_PLAYERS
from handrank.cards.deck import catalog
from handrank.cards.reading import check_room
from handrank.errors import whole_number
from handrank.rules.game import Game
from handrank.rules.game_reader import MAX_BYTES, built_in_names
from handrank.rules.house import in_view
from handrank.rules.pays import written_pay
from handrank.rules.ranking import weakest_first
from handrank.rules.rule_file import game
from handrank.rules.rule_text import rule_text
from handrank.rules.sizes import board_sizes, hole_sizes, order_counts, playing_size
from handrank.web import house
from handrank.web.question import Answer, Question
from handrank.web.uploads import MAX_UPLOAD


def listing(_: Question) -> Answer:
    games = [{"name": name, "views": _views(game(name))} for name in built_in_names()]
    limits = {"most_players": MAX_PLAYERS, "most_bytes": MAX_UPLOAD, "most_rule_bytes": MAX_BYTES}
    return {"games": games, **limits}


def _views(chosen: Game) -> list[str]:
    """Those that offer the game. Draw is for one hand, all of which plays."""
    if chosen.wagers:
        return ["table", "house"]
    is_one_hand = not chosen.board and hole_sizes(chosen)[0] == chosen.ranking.size
    return ["table", "draw"] if is_one_hand else ["table"]


def description(question: Question) -> Answer:
    chosen = question.game
    deck = catalog(chosen.deck)
    cards = [
        {
            "name": str(card),
            "rank": card.rank,
            "suit": card.suit,
            "joker": deck.face[number][0] == len(chosen.deck.ranks),
            "wild": number in deck.wild_numbers,
            "copies": None if deck.unlimited else deck.supply[number],
        }
        for number, card in deck.card.items()
    ]
    return {
        "name": chosen.name,
        "text": rule_text(chosen) + "\n",
        "views": _views(chosen),
        "cards": cards,
        # With these the page reads plain cards by itself, and so a pick waits for nothing.
        "spellings": [(text, str(deck.card[card])) for text, card in deck.spelling.numbers.items()],
        "run_together": deck.spelling.run_together,
        "hole": hole_sizes(chosen),
        "board": chosen.board,
        "has_low": chosen.low is not None,
        "full_size": hole_sizes(chosen)[0] + chosen.board,
        "census_sizes": _census_sizes(chosen),
        "grid": _grid(chosen) if has_grid(chosen) else None,
        "categories": [category.name for category in weakest_first(chosen.ranking)][::-1],
        "listed_categories": [category.name for category in chosen.ranking.categories],
        "house": house.description(chosen) if chosen.wagers else None,
        "pays": {name: str(written_pay(pay)) for name, pay in chosen.pays.items()},
    }


def _census_sizes(chosen: Game) -> list[int]:
    if chosen.use_hole:
        return [hole_sizes(chosen)[0] + chosen.board]
    return list(range(playing_size(chosen), max(hole_sizes(chosen)) + chosen.board + 1))


def has_grid(chosen: Game) -> bool:
    usual = bool(catalog(chosen.deck).usual_ranks)
    return usual and hole_sizes(chosen)[0] == 2 and not order_counts(chosen)


def _grid(chosen: Game) -> list[list[str]]:
    ranks = [rank for rank in FALLING if rank in catalog(chosen.deck).usual_ranks]
    return [[StartingHand.at(row, column).name for column in ranks] for row in ranks]


def random_deal(question: Question) -> Answer:
    """Hands, and the shortest board that scores them, or all that the `first_round` shows."""
    chosen = question.game
    deck, own = catalog(chosen.deck), hole_sizes(chosen)[0]
    players = whole_number(question.fields.get("players"), "players", 1, MAX_PLAYERS)
    board, dealer = min(board_sizes(chosen, own), default=0), 0
    if question.fields.get("first_round") and chosen.rounds:
        board, dealer = in_view(chosen.rounds[0])
    wanted = players * own + board + dealer
    check_room(chosen.deck, 0, wanted)
    pack = [number for number, copies in deck.supply.items() for _ in range(copies)]
    dealt = random.choices(pack, k=wanted) if deck.unlimited else random.sample(pack, wanted)
    cards = iter(dealt)
    texts = [deck.write(islice(cards, size)) for size in [own] * players + [board, dealer]]
    return {"players": texts[:-2], "board": texts[-2], "dealer": texts[-1]}
