"""Settles a record from its cards and bets, and only then sets that beside what was paid."""

from operator import add, sub
from typing import NamedTuple

from handrank.analysis.showdown.boards import dealt_once
from handrank.cards.deck import catalog
from handrank.cards.reading import check_supply
from handrank.engine.pots import ScoredBoard, Seats, Stake, build_pots, pay_pot
from handrank.errors import HandrankError
from handrank.formats.histories.habits import PHH
from handrank.formats.histories.payments import chip_of, read_payments
from handrank.formats.histories.record import (
    CUT_SHORT,
    IMPOSSIBLE_CARDS,
    MAX_BOARDS,
    UNKNOWN_CARDS,
    Record,
    UnsettledError,
    engine_named,
)
from handrank.rules.game import Game
from handrank.rules.sizes import hole_sizes


class SettledPot(NamedTuple):
    gross: int
    amount: int  # after rake
    eligible: Seats
    runs: list[tuple[Seats, Seats]]  # the high and low winners on each board


class Settlement(NamedTuple):
    put_in: list[int]
    paid: list[int] | None
    due: list[int]
    rake: int
    chip: int
    pots: list[SettledPot]
    live: list[int]
    hands: dict[int, bytes]  # the live hands that are known in full


def settle(record: Record) -> Settlement | None:
    """None if the record has a problem, or gets one here."""
    if record.problem is None:
        try:
            return _settle(record)
        except UnsettledError as error:
            record.fail(error)
    return None


def _settle(record: Record) -> Settlement:
    assert record.game is not None
    engine = engine_named(record.game)
    live = record.live()
    if not live:
        raise UnsettledError(CUT_SHORT, "nobody is left in the hand")
    if len(live) > 1:
        live = record.from_the_button(live)
    _check_cards(record, engine.game, live)
    stakes, put_in, uncalled = pots_of(record, live)
    if len(live) == len(stakes) == 1:  # most hands: there is nothing to compare or divide
        paid, rake = read_payments(record, put_in, uncalled)
        gross, winner = stakes[0]
        due = [0] * len(put_in)
        due[live[0]] = gross - rake
        pots = [SettledPot(gross, gross - rake, winner, [(winner, ())])]
        return Settlement(put_in, paid, due, rake, 1, pots, live, {})
    hands = _whole_hands(record, engine.game, live) if len(live) > 1 else {}
    claims = [claimants(record, stake.eligible, hands) for stake in stakes]
    boards = []
    if max(map(len, claims)) > 1:
        dealt = record.boards if engine.game.board else [b""]
        if not dealt or min(map(len, dealt)) < engine.game.board:
            raise UnsettledError(CUT_SHORT, "the board is not complete")
        boards = [ScoredBoard(engine, hands, board) for board in dealt]
    paid, rake = read_payments(record, put_in, uncalled)
    is_divided = bool(boards) or len(stakes) > 1
    chip = chip_of(record, [rake, record.added, *record.pots_after_rake, *(paid or ())], is_divided)
    chips, pots = [0] * len(put_in), []
    amounts = _after_rake(record, [stake.amount for stake in stakes], rake, chip)
    for stake, amount, seats in zip(stakes, amounts, claims, strict=True):
        if len(seats) > 1:
            runs = pay_pot(amount // chip, seats, boards, chips)
        else:
            chips[seats[0]] += amount // chip
            runs = [(seats, ())]
        pots.append(SettledPot(stake.amount, amount, stake.eligible, runs))
    due = [n * chip for n in chips]
    if paid and rake and record.rake is record.total is None:
        _check_payments_are_whole(paid, due, rake)
    return Settlement(put_in, paid, due, rake, chip, pots, live, hands)


def _check_payments_are_whole(paid: list[int], due: list[int], missing: int) -> None:
    """Where the rake is only what is missing, a lost last line could pass for rake."""
    if any(not taken and 0 < owed <= missing for taken, owed in zip(paid, due, strict=True)):
        raise UnsettledError(CUT_SHORT, "a winner is not paid, and that much is missing")


def pots_of(record: Record, live: list[int]) -> tuple[list[Stake], list[int], list[int]]:
    """The pots, what each seat put in them, and what it took back uncalled."""
    bets, antes = record.bets, record.antes
    dead = sum(record.dead) + record.added
    if any(antes) and _are_antes_matched(record, live):
        bets = [bet + ante for bet, ante in zip(bets, antes, strict=True)]
    else:
        dead += sum(antes)
    stakes, uncalled = _stakes(bets, live)
    if stakes and len(stakes[0].eligible) == len(live):
        stakes[0] = Stake(stakes[0].amount + dead, stakes[0].eligible)
    elif dead or not stakes:
        stakes.insert(0, Stake(dead, tuple(live)))
    if (spare := max(uncalled)) and _is_abandoned(record, uncalled.index(spare), stakes):
        stakes[-1] = Stake(stakes[-1].amount + spare, stakes[-1].eligible)
        uncalled = [0] * len(uncalled)
    spent = map(add, record.bets, map(add, antes, record.dead))
    return stakes, list(map(sub, spent, uncalled)), uncalled


def _are_antes_matched(record: Record, live: list[int]) -> bool:
    """On the sites antes are dead money, unless someone is all in for a part of one."""
    if record.are_antes_matched is not None:
        return record.are_antes_matched
    return any(not record.bets[s] and 0 < record.antes[s] < max(record.antes) for s in live)


def _stakes(bets: list[int], live: list[int]) -> tuple[list[Stake], list[int]]:
    """As `build_pots`, but quick where nobody is all in for less than the others."""
    *_, called, most = sorted([0, *bets])
    if not called or min(map(bets.__getitem__, live)) < called:
        return build_pots(bets, live)
    uncalled = [0] * len(bets)
    uncalled[bets.index(most)] = most - called
    return [Stake(sum(bets) - most + called, tuple(live))], uncalled


def _is_abandoned(record: Record, seat: int, stakes: list[Stake]) -> bool:
    """Sites differ on whether a player who folds takes back a bet that nobody matched."""
    if seat not in record.folded or seat in record.returned or not record.collected:
        return False
    spent = sum(record.collected) + (record.rake or 0)
    return not record.collected[seat] and spent > sum(stake.amount for stake in stakes)


def claimants(record: Record, eligible: Seats, hands: dict[int, bytes]) -> Seats:
    """The seats whose hands are compared for a pot, or the one that takes it unseen."""
    if len(eligible) == 1:
        return eligible
    if not record.mucked and not record.withheld and all(map(hands.__contains__, eligible)):
        return eligible
    kept = [seat for seat in eligible if seat not in record.mucked]
    if not kept:
        return (max(eligible, key=record.mucked.index),)  # the pot was won before the last muck
    for seats in ([seat for seat in kept if seat not in record.withheld], kept):
        if len(seats) == 1:
            return tuple(seats)
        known = tuple(seat for seat in seats if seat in hands)
        if known and (len(known) == len(seats) or seats[0] not in record.withheld):
            return known
    raise UnsettledError(UNKNOWN_CARDS, "no hand is shown")


def _whole_hands(record: Record, game: Game, live: list[int]) -> dict[int, bytes]:
    hands = {seat: record.cards[seat] for seat in live}
    if not game.board and record.boards:  # in stud the last card is shared if the deck runs out
        shared = record.boards[0]
        hands = {s: own + bytes(c for c in shared if c not in own) for s, own in hands.items()}
    # Omaha deals four, five or six cards, and the longest hand seen says which.
    size = max(hole_sizes(game)[0], *map(len, hands.values()))
    if size not in hole_sizes(game):
        raise UnsettledError(IMPOSSIBLE_CARDS, f"a hand of {game.name} has {size} cards")
    return {seat: cards for seat, cards in hands.items() if len(cards) == size}


def _check_cards(record: Record, game: Game, live: list[int]) -> None:
    boards = record.boards
    if len(boards) > MAX_BOARDS or max(map(len, boards), default=0) > (game.board or 1):
        raise UnsettledError(IMPOSSIBLE_CARDS, "too many cards are on the board")
    # A draw may deal again what others threw away, and stud may list its shared card in each hand.
    seats = range(len(record.cards)) if game.board and record.site != PHH.name else live
    shared = b"".join(dealt_once(boards) if len(boards) > 1 else boards)
    held = list(map(record.cards.__getitem__, seats))
    if not game.board:
        held = [cards.translate(None, shared) for cards in held]
    seen = b"".join(held) + shared
    distinct = set(seen)
    if not distinct <= catalog(game.deck).supply.keys():
        raise UnsettledError(IMPOSSIBLE_CARDS, f"a card is not in the deck of {game.name}")
    if len(distinct) < len(seen):
        parts = list(zip(map(record.name, seats), held, strict=True))
        try:
            check_supply(game.deck, [*parts, ("the board", shared)])
        except HandrankError as error:
            raise UnsettledError(IMPOSSIBLE_CARDS, str(error)) from None


def _after_rake(record: Record, pots: list[int], rake: int, chip: int) -> list[int]:
    if len(pots) == 1 or not rake:
        return [pots[0] - rake, *pots[1:]]
    stated = record.pots_after_rake
    adds_up = len(stated) == len(pots) and sum(stated) == sum(pots) - rake
    if adds_up and all(0 <= net <= gross for net, gross in zip(stated, pots, strict=True)):
        return list(stated)
    total = sum(pots)
    sides = [(2 * rake * pot + total * chip) // (2 * total * chip) * chip for pot in pots[1:]]
    return [pot - fee for pot, fee in zip(pots, [rake - sum(sides), *sides], strict=True)]
