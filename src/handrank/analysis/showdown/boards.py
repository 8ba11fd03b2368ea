"""A deal with one board or several."""

from collections.abc import Iterable, Sequence

from handrank.analysis.hands import has_cards, read_deal
from handrank.cards.deck import catalog
from handrank.cards.reading import Cards, as_list, check_supply, read_part
from handrank.engine.engines import Engine
from handrank.errors import DealError, counted
from handrank.rules.rule_file import GameLike, choose_game


def dealt_once(boards: Sequence[bytes]) -> list[bytes]:
    """Each board, less the first cards that it shares, in any order, with an earlier one."""
    starts: set[bytes] = set()
    fresh = []
    for board in boards:
        its_starts = [bytes(sorted(board[:size])) for size in range(len(board) + 1)]
        fresh.append(board[max(map(len, starts.intersection(its_starts)), default=0) :])
        starts.update(its_starts)
    return fresh


def read_runs(
    hands: list[Cards | None],
    board: Cards | None,
    boards: Iterable[Cards] | None,
    game: GameLike | None,
    strict: bool,
) -> tuple[Engine, dict[int, bytes], list[bytes]]:
    """Checks a whole deal. Gives the card numbers of each seat in play, and of each board."""
    if boards is not None and has_cards(board):
        raise DealError("give either board or boards, not both")
    given = [board] if boards is None else as_list(boards, "boards")
    if not given:
        raise DealError("boards is empty; give at least one board, or leave it out")
    if len(given) == 1:
        engine, numbers, shared, _ = read_deal(hands, given[0], game, strict)
        return engine, numbers, [shared]
    chosen = choose_game(game, True)
    names = [f"board {place}" for place in range(1, len(given) + 1)]
    runs = [read_part(chosen.deck, cards, name) for cards, name in zip(given, names, strict=True)]
    for name, run in zip(names, runs, strict=True):
        if not run:
            raise DealError(f"{name} has no cards")
        if len(run) != len(runs[0]):
            raise DealError(
                f"{name} has {counted(len(run), 'card')}, but board 1 has {len(runs[0])}; "
                "give each board in full, with any cards that they share"
            )
    on_table = list(zip(names, dealt_once(runs), strict=True))
    check_supply(chosen.deck, on_table)
    first = [catalog(chosen.deck).card[number] for number in runs[0]]
    engine, numbers, _, _ = read_deal(hands, first, chosen, strict)
    held = [(f"hand {seat + 1}", cards) for seat, cards in numbers.items()]
    for group in ([hand] for hand in held) if chosen.separate_decks and not strict else [held]:
        check_supply(chosen.deck, [*group, *on_table])
    return engine, numbers, runs
