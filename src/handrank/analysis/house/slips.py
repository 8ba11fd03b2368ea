"""Rules that can be played, but are unlikely to be what their maker meant."""

from collections.abc import Iterator, Mapping

from handrank.errors import near_miss
from handrank.rules.game import Game
from handrank.rules.house import BY_CATEGORY, Table, entry_key


def likely_slips(game: Game) -> Iterator[str]:
    staked = _wagers_staked(game)
    for name, wager in game.wagers.items():
        place = entry_key("wagers", name)
        if name not in staked:
            # A mistyped name in `--rule` makes a new wager, and leaves the old one as it was.
            meant = near_miss(name, staked)
            hint = f"; did you mean {meant!r}?" if meant else ""
            yield f"{place} plays no part: it has no stake, and no choice bets on it{hint}"
        elif game.dealer is None:
            for key in ("lose", "tie", "unqualified"):
                if key in wager:
                    yield f"{place}.{key} plays no part: with no [dealer], win settles every hand"
        else:
            if "unqualified" in wager and "qualifier" not in game.dealer:
                yield f"{place}.unqualified plays no part, as there is no dealer.qualifier"
            if _always_pays(wager, "win") and _always_pays(wager, "lose"):
                yield f"{place}.lose pays the player, as win does; a loss is negative, as in -1"


def _wagers_staked(game: Game) -> list[str]:
    choices = [choice for round_ in game.rounds for choice in round_["choices"]]
    bets = [choice.get("bet", {}) for choice in choices if not isinstance(choice, str)]
    return [
        name
        for name, wager in game.wagers.items()
        if wager.get("stake") or any(bet.get(name) for bet in bets)
    ]


def _always_pays(wager: Table, key: str) -> bool:
    """A table is left alone: it may well pay a good hand that loses."""
    net = wager.get(key, BY_CATEGORY[key])
    return not isinstance(net, Mapping) and net > 0
