"""The strongest and the weakest hand that a partial hand can become."""

from handrank.analysis.hands import Hand, hand_of
from handrank.analysis.known import Known, read_known
from handrank.cards.reading import Cards, check_room
from handrank.display.progress import Progress
from handrank.engine.budget import check_work
from handrank.engine.engines import engine_for
from handrank.kernel import native
from handrank.rules.ranking import is_positional
from handrank.rules.rule_file import GameLike
from handrank.rules.sizes import check_scorable, completed_size


def best_hand(
    partial: Cards,
    board: Cards | None = None,
    *,
    dead: Cards | None = None,
    game: GameLike | None = None,
) -> Hand:
    """The best hand that adding own cards on the right can make. They are all in its `hole`.

    >>> print(best_hand("", "Qh Jh 9c 2c 2d").description)
    four of a kind, twos
    """
    return _complete(read_known(partial, board, dead, game), highest=True)


def worst_hand(
    partial: Cards,
    board: Cards | None = None,
    *,
    dead: Cards | None = None,
    game: GameLike | None = None,
) -> Hand:
    """The worst hand that adding own cards on the right can make. They are all in its `hole`.

    >>> worst_hand("Ah Ad").signature
    (2, 14, 4, 3, 2)
    """
    return _complete(read_known(partial, board, dead, game), highest=False)


def _complete(known: Known, highest: bool) -> Hand:
    game, held = known.game, len(known.own)
    engine, size = engine_for(game), completed_size(game, held)
    if size == held:
        return hand_of(engine, known.own, known.board)
    check_scorable(game, size, len(known.board))
    check_room(game.deck, known.gone, size - held)
    scale = engine.high
    scorer = scale.scorer(size, len(known.board), game.use_hole)
    deal = native.Deal(scorer, None, [known.own], known.board, known.dead)
    check_work(deal.work(is_positional(game.ranking)), "this completion", "give more of the cards")
    with Progress("completing the hand") as progress:
        score, own = deal.extreme(highest, 0, -1, progress)
        if is_positional(game.ranking):
            # The order cannot change the category, so only draws of that category are reordered.
            band = scale.band(scale.strength(score))
            score, own = deal.extreme(highest, band[0], band[-1], progress)
        else:
            drawn = sorted(own[held:], key=lambda card: (scale.judge.face_level(card), card))
            own = known.own + bytes(drawn[::-1])
    return hand_of(engine, own, known.board)
