"""The Draw view: a hand's holds, and the return of a pay table."""

from dataclasses import replace
from fractions import Fraction

from handrank.analysis.draws import holds, payback
from handrank.cards.reading import check_supply, read_cards
from handrank.errors import RuleError
from handrank.rules.pays import exact_pay
from handrank.rules.sizes import check_own_size
from handrank.web.question import Answer, FieldError, Question, blame

MAX_HOLDS = 128


def ranked_holds(question: Question) -> Answer:
    game, hand, pays = question.game, question.text("hand"), _pays(question)
    with blame("hand"):
        cards = read_cards(game.deck, hand)
        check_supply(game.deck, [("the hand", cards)])
        if not game.board:
            check_own_size(game, len(cards))
    with blame("game"):
        ranked = holds(hand, pays=pays, game=game)
    return {
        "holds": [hold._data() | {"shown": hold._shown()} for hold in ranked[:MAX_HOLDS]],
        "count": len(ranked),
        "has_pays": bool(game.pays or pays),
    }


def pay_table_return(question: Question) -> Answer:
    game, pays = question.game, _pays(question)
    if not game.pays and not pays:
        return {"mean": None}
    with blame("game"):
        # The holds beside it assume a draw where the rules are silent, so the return does too.
        drawn = replace(game, draws=1) if game.draws is None else game
        report = payback(pays=pays, game=drawn)._report()
        summary = report.parts[-1]
        if game.draws is None:
            dealt = float(payback(pays=pays, game=game).mean)
            summary = f"{summary} The rules do not set draws; with none, it returns {dealt:.4%}."
    chances, paid = report.data["probabilities"], report.data["pays"]
    shares = {name: chance * paid[name] for name, chance in chances.items()}
    return {**report.data, "shares": shares, "summary": summary}


def _pays(question: Question) -> dict[str, Fraction]:
    """One that is left blank stays as the game has it."""
    pays = {}
    for name, text in question.named_texts("pays").items():
        try:
            if text.strip():
                pays[name] = exact_pay(text.strip(), name)
        except RuleError as error:
            raise FieldError(str(error), f"pays-{name}") from None
    return pays
