"""All the hands of the input as one deal."""

from handrank.cards.deck import catalog
from handrank.cards.reading import first_overdrawn, overdrawn_message
from handrank.engine.engines import engine_for, leaders
from handrank.errors import DealError, InputError, LimitError, counted
from handrank.formats.lines.rules import Line, LineRules, fault
from handrank.formats.verdicts import Verdict
from handrank.formats.writers import TextWriter, Writer
from handrank.rules.game import Game

MAX_HANDS = 1_000_000


class WholeFile(Writer):
    """Where hands can be scored as they come, and only the winners are wanted, it keeps only those.

    Otherwise it holds the lines until the end: the board may be yet to come, or the deck run out.
    """

    def __init__(self, writer: Writer, rules: LineRules) -> None:
        super().__init__(writer.sink)
        self._writer, self._rules = writer, rules
        self._winners_only = isinstance(writer, TextWriter)
        self.form = "leaders" if self._winners_only else "records"
        self._game: Game | None = None
        self._own = 0
        self._place = ("", 0)
        self._seats: list[tuple[str | None, int, int]] = []
        self._prune_at = 1000
        self._held: list[bytes | None] = []
        self._board = self._used = b""

    def holds(self, line: Line, file: str, number: int) -> bool:
        """Checks a line against those before it. True if it is kept for the end."""
        if self._game is None:
            self._game = self._rules.game(bool(line.board) or line.own == 2)
            self._place = (file, number)
        game, deck = self._game, self._game.deck
        if line.seats and self._own and line.own != self._own:
            message = f"a hand has {counted(line.own, 'card')}, but the first has {self._own}"
            raise fault(message, line.tokens[0][0])
        if not game.board and (catalog(deck).unlimited or not self._rules.one_deck(game)):
            if self._rules.check(line) is not game:
                raise fault("has a board, but the first hands are whole; give -g holdem", 0)
            self._own = line.own
            return False
        if not game.board:
            self._rules.check(line)
        new = line.tokens[: len(line.seats) * line.own]
        if line.board and not self._board:
            new = line.tokens
        elif line.board and sorted(line.board) != sorted(self._board):
            raise fault(
                "this board is not the first one, and a deal has one", line.tokens[len(new)][0]
            )
        self._rules.check_cards(line, game)
        if self._rules.one_deck(game) and not catalog(deck).unlimited:
            used = self._used + bytes(token[2] for token in new)
            if (place := first_overdrawn(deck, used)) is not None:
                start, _, card = new[place - len(self._used)]
                raise fault(f"{overdrawn_message(deck, card)} in the deal", start)
            self._used = used
        self._own, self._board = line.own or self._own, self._board or line.board
        hands = {
            seat: (line.typed(h), cards)
            for h, (seat, cards) in enumerate(zip(line.seats, line.hands(), strict=True))
        }
        for seat in range(line.seat_count):
            typed, cards = hands.get(seat, (None, None))
            self._seats.append((typed, 0, 0))
            self._held.append(cards)
        self._check_count()
        return True

    def _check_count(self) -> None:
        if len(self._seats) > MAX_HANDS:
            raise LimitError(
                f"{self._place[0]}: --whole-file would hold more than the limit, "
                f"{MAX_HANDS:,} hands"
            )

    def add(self, verdict: Verdict) -> None:
        self._seats += zip(verdict.hands, verdict.scores, verdict.lows, strict=True)
        if self._winners_only and len(self._seats) > self._prune_at:
            _, scores, lows = zip(*self._seats, strict=True)
            self._seats = [self._seats[s] for s in sorted({*leaders(scores), *leaders(lows)})]
            self._prune_at = min(MAX_HANDS, 2 * len(self._seats) + 1000)
        self._check_count()

    def finish(self) -> None:
        game = self._game
        if game is None or not self._seats:
            if game is not None and self._board:
                raise InputError(
                    f"{self._place[0]}:{self._place[1]}:1: there is a board, but no hand"
                )
            return self._writer.finish()
        if self._held:
            self._score_held(game)
        hands, scores, lows = zip(*self._seats, strict=True)
        if not self._winners_only:
            self._writer.add(Verdict(*self._place, engine_for(game), hands, scores, lows))
            return self._writer.finish()
        for seat in leaders(scores):
            self.sink.write_line(hands[seat])
        for seat in leaders(lows):
            self.sink.write_line(f" | {hands[seat]}")

    def _score_held(self, game: Game) -> None:
        try:
            self._rules.check_size(game, self._own, len(self._board))
            seats = [seat for seat, cards in enumerate(self._held) if cards]
            highs, lows = engine_for(game).scores([c for c in self._held if c], self._board)
            if min(highs) < 0:
                raise DealError(f"hand {seats[highs.index(-1)] + 1} repeats a card of the board")
        except DealError as error:
            raise InputError(f"{self._place[0]}:{self._place[1]}:1: {error}") from None
        for seat, high, low in zip(seats, highs, lows, strict=True):
            self._seats[seat] = (self._seats[seat][0], high, low)
