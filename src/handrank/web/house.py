"""The House view: a game's edge, its first choices as a grid, and the choices of one hand."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from handrank.analysis.grid import StartingHand
from handrank.analysis.house import choices
from handrank.analysis.house.result import solved_edge
from handrank.analysis.house.scores import house_game
from handrank.analysis.house.strategy import has_grid
from handrank.cards.reading import check_supply, read_cards
from handrank.errors import RuleError, quoted
from handrank.rules.game import Game
from handrank.rules.house import BY_CATEGORY, FOLD, MAX_ROUNDS, THE_REST, in_view, name_of
from handrank.rules.pays import MAX_PAY, written_pay
from handrank.web.question import Answer, FieldError, Question, blame

_FIELDS = {"own": "the hand", "shared": "the board", "dealer": "the dealer's cards"}


class _Pay(NamedTuple):
    """One number of a wager: `kind` is win, lose or bonus, and a table's entry has a category."""

    wager: str
    kind: str
    category: str | None
    usual: Fraction

    @property
    def key(self) -> str:
        return "/".join(filter(None, (self.wager, self.kind, self.category)))

    @property
    def label(self) -> str:
        what = {"win": "wins", "lose": "loses", "bonus": "bonus"}[self.kind]
        hand = "any other hand" if self.category == THE_REST else self.category
        return f"{self.wager} {what}: {hand}" if hand else f"{self.wager} {what}"


def _pays_of(game: Game) -> Iterator[_Pay]:
    """Those that the rules state, and every wager's win."""
    for name, wager in game.wagers.items():
        for kind, default in BY_CATEGORY.items():
            pays = wager.get(kind, default if kind == "win" else {})
            if not isinstance(pays, Mapping):
                pays = {None: pays}
            elif kind == "win" and len(pays) < len(game.ranking.categories):
                pays = {**pays, THE_REST: pays.get(THE_REST, default)}
            for category, pay in pays.items():
                yield _Pay(name, kind, category, Fraction(pay))


def description(game: Game) -> Answer:
    """A round's `going_on` are the choices after which there is another."""
    rounds = [
        {
            "board": in_view(round_)[0],
            "dealer": in_view(round_)[1],
            "going_on": [name_of(c) for c in round_["choices"] if c != FOLD and not c.get("last")],
        }
        for round_ in game.rounds
    ]
    pays = [
        {"key": pay.key, "label": pay.label, "usual": str(written_pay(pay.usual))}
        for pay in _pays_of(game)
    ]
    return {"rounds": rounds, "pays": pays}


def _edited_game(question: Question) -> Game:
    """A pay that is left blank stays as the game has it."""
    game = question.game
    known = {pay.key: pay for pay in _pays_of(game)}
    for key, text in question.named_texts("pays").items():
        if key not in known:
            raise FieldError(f"{game.name} has no pay {quoted(key)}; reset the pays", "game")
        if text.strip():
            game = _with_pay(game, known[key], text.strip().replace("−", "-"))
    with blame("game"):
        return house_game(game)  # last, so that its warnings are of the edited pays


def _with_pay(game: Game, pay: _Pay, text: str) -> Game:
    wager = dict(game.wagers[pay.wager])
    wager[pay.kind] = {**wager[pay.kind], pay.category: text} if pay.category else text
    try:
        return replace(game, wagers={**game.wagers, pay.wager: wager})
    except RuleError:
        wanted = f"a number within ±{MAX_PAY:,}, such as 2, -1, 1.5 or 4/3"
        raise FieldError(f"must be {wanted}, not {quoted(text)}", f"pays-{pay.key}") from None


def slips(question: Question) -> Answer:
    """Only the warnings, which should not wait for an edge that may take hours."""
    _edited_game(question)
    return {}


def edge(question: Question) -> Answer:
    game = _edited_game(question)
    result = solved_edge(game, None, chances=True, strategy=has_grid(game))
    found = {key: value for key, value in result._data().items() if "probabilities" not in key}
    found["results"] = [{"net": net, "chance": p} for net, p in result.probabilities.items()]
    if has_grid(game):
        found["first_choices"] = list(map(name_of, game.rounds[0]["choices"]))
        found["squares"] = _squares(game, result.strategy)
    return found


def _squares(game: Game, strategy: Mapping[str, Any]) -> Answer:
    """For each, a hand and the best choices: several, only where the rules tell suits apart."""
    squares: Answer = {}
    for cards, best in zip(strategy["cards"], strategy["best"], strict=True):
        if start := StartingHand.of(read_cards(game.deck, cards)):
            square = squares.setdefault(start.name, {"cards": cards, "best": []})
            square["best"] = list(dict.fromkeys([*square["best"], best]))
    return squares


def hand_choices(question: Question) -> Answer:
    game, seen = _edited_game(question), []
    for field, name in _FIELDS.items():
        with blame(field):
            seen.append((name, read_cards(game.deck, question.text(field))))
            check_supply(game.deck, seen)
    own, board, dealer = map(question.text, _FIELDS)
    after = question.texts("after", MAX_ROUNDS)
    found = choices(own, board, dealer=dealer, after=after, game=game)
    return {"choices": [{"name": choice.name, "value": choice.value} for choice in found]}
