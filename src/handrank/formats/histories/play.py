"""Follows the lines of a text hand between its seats and its summary, by the site's patterns."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import count

from handrank.errors import quoted
from handrank.formats.histories.habits import LINES, VERBS, Site, first_fit
from handrank.formats.histories.record import (
    BAD_MONEY,
    CANCELLED,
    STRANGE_LINE,
    Record,
    UnsettledError,
    hand_size,
)
from handrank.formats.histories.words import amounts, cards_in, street_in

_STRANGER = re.compile(r"[^:]{1,100}:? (?:calls|bets|raises|posts \D{0,20}|collected) ?\D{0,3}\d")
_AMOUNT_OR_CARDS = re.compile(r"[\d\[]|\b[TJQKA][cdhs♣♦♥♠]\b")
_CARDS = re.compile(r"\[ ?(?:10|[2-9TJQKA])[cdhs♣♦♥♠]")
_LONGEST_LINE = 500

_Meaning = Callable[[str], Callable[..., None] | None]


@cache
def _grammar(site: Site) -> tuple[_Meaning, _Meaning]:
    """Two look-ups for a method of `Play`: by the words after a name, and by a whole line."""

    def meaning_in(*tables: Mapping[str, str]) -> _Meaning:
        rules = [rule for table in tables for rule in table.items()]
        methods = [getattr(Play, name) for name, _ in rules]
        fits = first_fit(pattern for _, pattern in rules).fullmatch

        @lru_cache(maxsize=4096)
        def meaning(text: str) -> Callable[..., None] | None:
            found = fits(text[:_LONGEST_LINE].lower())
            return methods[found.lastindex - 1] if found and found.lastindex else None

        return meaning

    return meaning_in(site.verbs, VERBS), meaning_in(site.lines, LINES)


class Play:
    def __init__(self, record: Record, game: str, site: Site) -> None:
        self.record, self.gap, self.hand_size = record, site.gap, hand_size(game)
        self.meaning_of_verb, self.meaning_of_line = _grammar(site)
        self.seats = dict(zip(record.names, count()))
        self.names = tuple(record.names)
        self.round = self.board_size = 0
        self.in_round = [0] * len(record.names)  # what each seat has bet
        self.draws = [0] * len(record.names)
        self.is_over = False

    def read(self, lines: list[str]) -> list[str]:
        """Returns the lines of the summary."""
        gap, meaning_of_verb = self.gap, self.meaning_of_verb
        # Where a name holds the gap, only a search of the names can tell where it ends.
        plain = {} if gap in "\n".join(self.seats) else self.seats
        for place, line in enumerate(lines):
            name, _, rest = line.partition(gap)
            if name in plain and (act := meaning_of_verb(rest)):
                act(self, plain[name], rest)
            elif line:
                self._follow(line)
                if self.is_over:
                    return lines[place:]
        return []

    def _follow(self, line: str) -> None:
        named = self._named(line) if line.startswith(self.names) else None
        if named and (act := self.meaning_of_verb(named[1])):
            act(self, *named)
        elif act := self.meaning_of_line(line):
            act(self, line)
        elif named:
            self._not_understood(line, named[1])
        elif _STRANGER.match(line) and (self.gap != " " or ": " not in line):
            raise UnsettledError(BAD_MONEY, f"no seat is listed for {quoted(line)}")
        elif _CARDS.search(line):  # perhaps a street, without which luck would be wrong
            self.record.doubt(STRANGE_LINE, quoted(line, 150))

    def after_the_end(self, line: str) -> None:
        """What a player does below the summary's heading is not counted, so it must be noted."""
        named = self._named(line)
        if named and self.meaning_of_verb(named[1]) is not Play.ignore:
            self.record.doubt(STRANGE_LINE, quoted(line, 150))

    def _not_understood(self, line: str, rest: str) -> None:
        """With an amount or a card, it may change the result. Otherwise it is only noted."""
        # Where Bob is seated, "Bob Jr joins the table at seat #2" is about someone else.
        if self.meaning_of_verb(rest.partition(" ")[2]) is Play.ignore:
            return
        if _AMOUNT_OR_CARDS.search(rest):
            raise UnsettledError(STRANGE_LINE, quoted(line, 150))
        self.record.doubt(STRANGE_LINE, quoted(line, 150))

    def _named(self, line: str) -> tuple[int, str] | None:
        """The seat whose name starts the line, and the words after it.

        Of several, it is one that the site's gap follows, and then the longest.
        """
        fitting = sorted(
            filter(line.startswith, self.names),
            key=lambda name: (line.startswith(self.gap, len(name)), len(name)),
            reverse=True,
        )
        for name in fitting:
            rest = line[len(name) :]
            if rest[:1] in ": \t":
                return self.seats[name], rest.lstrip(self.gap).lstrip()
        return None

    def reveal(self, seat: int, cards: bytes) -> None:
        if len(cards) < self.hand_size:
            held = self.record.cards[seat]
            cards = held + cards.translate(None, held)
        self.record.cards[seat] = cards

    def _put(self, seat: int, amount: int) -> None:
        record = self.record
        self.in_round[seat] += amount
        record.bets[seat] += amount
        record.last_round[seat], record.board_when_bet = self.round, self.board_size

    def _put_dead(self, seat: int, amount: int) -> None:
        self.record.last_round[seat] = self.round
        self.record.dead[seat] += amount

    # Lines that start with no player's name.

    def pass_over(self, line: str) -> None:
        pass

    def summary(self, line: str) -> None:
        self.is_over = True

    def cancelled(self, line: str) -> None:
        raise UnsettledError(CANCELLED)

    def street(self, line: str) -> None:
        size, run, begins_round = street_in(line[:60].partition("[")[0].partition(":")[0])
        if size and (cards := cards_in(line)):
            self.record.deal(cards, size, run)
            self.board_size = len(self.record.boards[0])
        if begins_round:
            self.in_round = [0] * len(self.in_round)
            self.round = size - 2 if size and self.hand_size < 7 else self.round + 1

    def next_street(self, line: str) -> None:
        """Board cards with no word for their street."""
        self.street({0: "FLOP", 3: "TURN"}.get(self.board_size, "RIVER") + line[line.index("[") :])

    def dealt(self, line: str) -> None:
        record, words = self.record, line[len("Dealt to ") :]
        if words in self.seats:
            record.last_round.setdefault(self.seats[words], 0)
        elif named := self._named(words):
            seat, name = named[0], record.names[named[0]]
            is_first = not record.cards[seat]
            self.take_cards(*named)
            if is_first and len(record.cards[seat]) >= (3 if self.hand_size == 7 else 2):
                # Where every hand is dealt face up, the log is no one player's.
                record.hero = name if record.hero in (None, name) else ""

    def uncalled(self, line: str) -> None:
        amount, _, name = line.partition(" returned to ")
        if name in self.seats:
            self.take_back(self.seats[name], amount)

    def house_adds(self, line: str) -> None:
        self.record.added += amounts(line)[0]

    def rake(self, line: str) -> None:
        """Needed only after a cash-out, when the rake is not all that is missing."""
        if self.record.forfeits:
            self.record.rake = amounts(line.lower().partition("rake:")[2])[0]

    def after_label(self, line: str) -> None:
        self._follow(line[:_LONGEST_LINE].split(" ", 2)[2])

    def newcomer(self, line: str) -> None:
        """partypoker lists no seat for a player who sits down while the blinds are posted."""
        name = line.rpartition(" posts ")[0]
        if name in self.seats or self.record.collected:
            raise UnsettledError(STRANGE_LINE, quoted(line, 150))
        self.seats[name] = self.record.seat_newcomer(name)
        self.names += (name,)
        self.in_round.append(0)
        self.draws.append(0)
        self._follow(line)

    # What follows a player's name.

    def ignore(self, seat: int, rest: str) -> None:
        pass

    def run_on(self, seat: int, rest: str) -> None:
        """partypoker on a Mac leaves out the end of this line."""
        self._follow(rest[len("is sitting out") :])

    def check(self, seat: int, rest: str) -> None:
        self.record.last_round[seat], self.record.board_when_bet = self.round, self.board_size

    def fold(self, seat: int, rest: str) -> None:
        record = self.record
        record.last_round[seat], record.board_when_bet = self.round, self.board_size
        record.folded.add(seat)
        if "[" in rest:
            self.reveal(seat, cards_in(rest))

    def bet(self, seat: int, rest: str) -> None:
        self._put(seat, amounts(rest)[0])

    def bet_apart(self, seat: int, rest: str) -> None:
        """A bet that a later "raises … to" leaves out."""
        self.bet(seat, rest)
        self.in_round[seat] = 0

    def raise_to(self, seat: int, rest: str) -> None:
        self._put(seat, amounts(rest.rpartition(" to ")[2])[0] - self.in_round[seat])

    def ante(self, seat: int, rest: str) -> None:
        self.record.last_round[seat] = self.round
        self.record.antes[seat] += amounts(rest)[0]

    def small_blind(self, seat: int, rest: str) -> None:
        """Only the first counts as a bet, and only from the seat before the big blind."""
        record, amount = self.record, amounts(rest)[0]
        next_seat = (seat + 1) % len(self.in_round)
        if record.small_blind_seat is None and record.big_blind_seat in (None, next_seat):
            record.small_blind_seat = seat
            self._put(seat, amount)
        else:
            self._put_dead(seat, amount)

    def big_blind(self, seat: int, rest: str) -> None:
        record, amount = self.record, amounts(rest)[0]
        if record.big_blind_seat is None:
            record.big_blind_seat = seat
            if record.antes[seat] + amount < record.stacks[seat] or not record.big_blind:
                record.big_blind = amount
        self._put(seat, amount)

    def dead_blind(self, seat: int, rest: str) -> None:
        """Where it is more than a big blind, that much of it is a bet."""
        amount, blind = sum(amounts(rest)), self.record.big_blind or 0
        live = blind if amount > blind else 0
        self._put(seat, live)
        self._put_dead(seat, amount - live)

    def late_blind(self, seat: int, rest: str) -> None:
        """Dead money that a later "raises … to" takes in."""
        self._put_dead(seat, amounts(rest)[0])
        self.in_round[seat] += amounts(rest)[0]

    def stand(self, seat: int, rest: str) -> None:
        """A draw begins a round, since games of one draw write no heading for it."""
        self.draws[seat] += 1
        self.round, self.in_round = self.draws[seat], [0] * len(self.in_round)

    def discard(self, seat: int, rest: str) -> None:
        self.stand(seat, rest)
        gone = cards_in(rest)
        self.record.cards[seat] = self.record.cards[seat].translate(None, gone) if gone else b""

    def take_cards(self, seat: int, rest: str) -> None:
        self.record.last_round.setdefault(seat, 0)
        self.reveal(seat, cards_in(rest))

    def show_down(self, seat: int, rest: str) -> None:
        self.record.shown.add(seat)

    def show(self, seat: int, rest: str) -> None:
        if cards := cards_in(rest):
            self.reveal(seat, cards)
            self.record.shown.add(seat)

    def muck(self, seat: int, rest: str) -> None:
        self.reveal(seat, cards_in(rest))
        if seat not in self.record.shown:
            self.record.mucked.append(seat)

    def take_back(self, seat: int, rest: str) -> None:
        self.record.returned[seat] = self.record.returned.get(seat, 0) + amounts(rest)[0]

    def collect(self, seat: int, rest: str) -> None:
        self.record.collected = self.record.collected or [0] * len(self.in_round)
        self.record.collected[seat] += amounts(rest)[0]

    def balance(self, seat: int, rest: str) -> None:
        """partypoker's newer logs give cards and winnings only in a closing line for each seat."""
        self.show(seat, rest[: rest.find("]") + 1])
        if seat in self.record.forfeits:
            self.collect(seat, "0")
        elif "collected" in rest:
            self.collect(seat, rest.partition("collected")[2])

    def receive(self, seat: int, rest: str) -> None:
        self.record.pay_apart(seat, amounts(rest)[0])

    def pay(self, seat: int, rest: str) -> None:
        self.record.pay_apart(seat, -amounts(rest)[0])

    def cash_out(self, seat: int, rest: str) -> None:
        self.receive(seat, rest)
        self.record.forfeits.add(seat)
