"""The keys of a game against the house: `dealer`, `wagers` and `rounds`.

A game keeps them in the shape of its rule file, frozen, and with every number a `Fraction`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from handrank.cards.deck import catalog
from handrank.cards.frozen import FrozenDict
from handrank.cards.reading import check_supply, read_cards
from handrank.cards.values import check_flag, check_label
from handrank.errors import (
    CardError,
    RuleError,
    counted,
    key_error,
    near_miss,
    quoted,
    suggestion,
    whole_number,
)
from handrank.rules.keys import CHOICE_KEYS, DEALER_KEYS, ROUND_KEYS, WAGER_KEYS, check_keys
from handrank.rules.pays import MAX_PAY, exact_number, exact_pay
from handrank.rules.sizes import MAX_CARDS, hole_sizes

if TYPE_CHECKING:
    from handrank.rules.game import Game

FOLD = "fold"
THE_REST = "*"
# The keys of a wager that may hold a table by category, each with its default.
BY_CATEGORY = {"win": 1, "lose": -1, "bonus": 0}
MAX_WAGERS = 20
MAX_ROUNDS = 20
MAX_CHOICES = 100

Table = Mapping[str, Any]


def player_hole(game: Game) -> int:
    return hole_sizes(game)[0]


def dealer_hole(game: Game) -> int:
    """0 where there is no dealer."""
    return 0 if game.dealer is None else int(game.dealer.get("hole", player_hole(game)))


def in_view(round_: Table) -> tuple[int, int]:
    """The cards of the board and of the dealer that a round shows."""
    return round_.get("board", 0), round_.get("dealer", 0)


def name_of(choice: Table | str) -> str:
    return choice if isinstance(choice, str) else str(choice["name"])


def need_of(choice: Table | str) -> str | None:
    return None if isinstance(choice, str) else choice.get("needs")


def checked_dealer(game: Game) -> Table | None:
    if game.dealer is None:
        return None
    dealer = _table(game.dealer, "dealer", DEALER_KEYS, '{ qualifier = "one pair" }')
    if "hole" in dealer:
        least = game.use_hole or max(1, game.ranking.size - game.board)
        most = MAX_CARDS - game.board
        dealer["hole"] = whole_number(dealer["hole"], "dealer.hole", least, most, RuleError)
    if "qualifier" in dealer:
        _check_lowest_hand(game, dealer["qualifier"], "dealer.qualifier")
    cards = catalog(game.deck)
    dealt = player_hole(game) + dealer.get("hole", player_hole(game)) + game.board
    if not cards.unlimited and cards.size < dealt:
        raise key_error(
            "dealer", f"a deal takes {dealt} cards with the dealer's, but the deck has {cards.size}"
        )
    return FrozenDict(dealer)


def checked_wagers(game: Game) -> Mapping[str, Table]:
    wagers = _mapping(
        {} if game.wagers is None else game.wagers, "wagers", "{ ante = { stake = 1 } }"
    )
    if len(wagers) > MAX_WAGERS:
        raise key_error("wagers", f"there are {len(wagers):,}, and the limit is {MAX_WAGERS}")
    for name in wagers:
        check_label(name, "wagers")
    return FrozenDict((name, _wager(game, name, wager)) for name, wager in wagers.items())


def checked_rounds(game: Game) -> tuple[Table, ...]:
    """The game's dealer and wagers must be checked already."""
    given = () if game.rounds is None else game.rounds
    if isinstance(given, Mapping):
        raise key_error(
            "rounds",
            "must be a list of sections, each written [[rounds]]; they are replaced as a whole, "
            'as in rounds = [{ dealer = 1, choices = ["fold", …] }]',
        )
    _list(given, "rounds", "sections, each written [[rounds]]", MAX_ROUNDS)
    rounds: list[Table] = []
    for number, entry in enumerate(given, 1):
        key = f"rounds[{number}]"
        if rounds and all(_ends_the_rounds(choice) for choice in rounds[-1]["choices"]):
            raise key_error(key, "is never reached, as every choice before it folds or is last")
        round_ = _table(entry, key, ROUND_KEYS, '{ board = 3, choices = ["fold", …] }')
        _check_cards_seen(game, round_, rounds[-1] if rounds else {}, key)
        round_["choices"] = _choices(game, round_.get("choices"), f"{key}.choices")
        rounds.append(FrozenDict(round_))
    return tuple(rounds)


def _mapping(value: object, key: str, example: str) -> dict[str, Any]:
    """None stands for a key that is left out."""
    if not isinstance(value, Mapping):
        raise key_error(key, f"must be a table like {example}, not {quoted(value)}")
    return {name: item for name, item in value.items() if item is not None}


def _table(value: object, key: str, known: Sequence[str], example: str) -> dict[str, Any]:
    table = _mapping(value, key, example)
    check_keys(table, known, f"{key}.")
    return table


def _list(value: object, key: str, what: str, most: int) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise key_error(key, f"must be a list of {what}, not {quoted(value)}")
    if len(value) > most:
        raise key_error(key, f"there are {len(value):,}, and the limit is {most}")
    return value


def entry_key(key: str, name: str) -> str:
    """The key of an entry whose name the user chose."""
    return f"{key}.{name}" if name.isidentifier() else f'{key}."{name}"'


def _category_names(game: Game) -> list[str]:
    return [category.name for category in game.ranking.categories]


def _check_lowest_hand(game: Game, value: object, key: str) -> None:
    names, size = _category_names(game), game.ranking.size
    wanted = f"the name of a category, or a hand of {counted(size, 'card')}"
    if not isinstance(value, str):
        raise key_error(key, f"must be {wanted}, not {quoted(value)}")
    if value in names:
        return
    try:
        cards = read_cards(game.deck, value)
        check_supply(game.deck, [("this hand", cards)])
    except CardError as error:
        hint = suggestion(value, names)
        if _is_meant_as_cards(game, value) and not near_miss(value, names):
            hint = str(error)
        raise key_error(key, f"must be {wanted}, not {quoted(value)}; {hint}") from None
    if len(cards) != size:
        raise key_error(key, f"must be {wanted}, but {quoted(value)} has {len(cards)}")


def _is_meant_as_cards(game: Game, text: str) -> bool:
    """Unlike words such as "pair" or "jack high", cards have digits or start with a card."""
    try:
        return any(map(str.isdigit, text)) or bool(read_cards(game.deck, text.split()[:1]))
    except CardError:
        return False


def _wager(game: Game, name: str, given: object) -> Table:
    place = entry_key("wagers", name)
    wager = _table(given, place, WAGER_KEYS, "{ stake = 1 }")
    for key, value in wager.items():
        if key == "stake":
            wager[key] = exact_pay(value, f"{place}.stake")
        elif key not in BY_CATEGORY:
            if not (isinstance(value, str) and value in ("win", "lose")):
                wager[key] = _net(value, f"{place}.{key}", ', or "win" or "lose"')
        elif isinstance(value, Mapping) or key == "bonus":
            wager[key] = _by_category(game, value, f"{place}.{key}")
        else:
            wager[key] = _net(value, f"{place}.{key}", ", or a table by category")
    return FrozenDict(wager)


def _by_category(game: Game, given: object, key: str) -> Table:
    table, names = _mapping(given, key, "{ flush = 2 }"), _category_names(game)
    for name in table:
        if name not in (*names, THE_REST):
            hint = suggestion(name, names)
            raise key_error(key, f"there is no category {quoted(name)}; {hint}", name)
    return FrozenDict(
        (name, _net(table[name], entry_key(key, name)))
        for name in (*names, THE_REST)
        if name in table
    )


def _net(value: object, key: str, otherwise: str = "") -> Fraction:
    net = exact_number(value)
    if net is None or abs(net) > MAX_PAY:
        wanted = f'a number within ±{MAX_PAY:,}, such as -1, 1.5 or "4/3"{otherwise}'
        raise key_error(key, f"must be {wanted}, not {quoted(value)}")
    return net


def _check_cards_seen(game: Game, round_: dict[str, Any], earlier: Table, place: str) -> None:
    for key, dealt in (("board", game.board), ("dealer", dealer_hole(game))):
        seen = whole_number(round_.get(key, 0), f"{place}.{key}", 0, 100, RuleError)
        if seen > dealt:
            has = f"the {key} has {counted(dealt, 'card')}" if dealt else f"the game has no {key}"
            raise key_error(f"{place}.{key}", f"cannot be {seen}, as {has}")
        if seen < earlier.get(key, 0):
            raise key_error(
                f"{place}.{key}",
                f"cards seen cannot go down, from {earlier[key]} to {seen}; "
                "each round counts all that are seen so far",
            )
        if key in round_:
            round_[key] = seen


def _ends_the_rounds(choice: Table | str) -> bool:
    return isinstance(choice, str) or bool(choice.get("last"))


def _choices(game: Game, given: object, key: str) -> tuple[Table | str, ...]:
    example = '[{ name = "raise", bet = { ante = 1 } }, "fold"]'
    if given is None or (isinstance(given, list | tuple) and not given):
        raise key_error(key, f"a round needs some, as in choices = {example}")
    choices: list[Table | str] = []
    for number, entry in enumerate(_list(given, key, f"choices like {example}", MAX_CHOICES), 1):
        choice = _choice(game, entry, f"{key}[{number}]")
        if name_of(choice) in map(name_of, choices):
            raise key_error(f"{key}[{number}]", f"two choices are named {name_of(choice)!r}")
        choices.append(choice)
    if all(map(need_of, choices)):
        raise key_error(key, 'some hands would have no choice; add one with no needs, or "fold"')
    return tuple(choices)


def _choice(game: Game, given: object, key: str) -> Table | str:
    if isinstance(given, str):
        if given != FOLD:
            example = '{ name = "check" }'
            raise key_error(key, f'must be "fold" or a table like {example}, not {quoted(given)}')
        return FOLD
    choice = _table(given, key, CHOICE_KEYS, '{ name = "check" }')
    if "name" not in choice:
        raise key_error(key, 'has no name; write it like { name = "check" }')
    check_label(choice["name"], f"{key}.name")
    if choice["name"].strip().lower() == FOLD:  # it would play on for nothing
        raise key_error(f"{key}.name", 'a fold is written "fold", with no table around it')
    check_flag(choice.get("last", False), f"{key}.last")
    if "needs" in choice:
        _check_lowest_hand(game, choice["needs"], f"{key}.needs")
    if "bet" in choice:
        choice["bet"] = _bet(game, choice["bet"], f"{key}.bet")
    return FrozenDict(choice)


def _bet(game: Game, given: object, key: str) -> Table:
    bet = _mapping(given, key, "{ ante = 1 }")
    for name in bet:
        if name not in game.wagers:
            hint = suggestion(name, list(game.wagers))
            raise key_error(key, f"there is no wager {quoted(name)}; {hint}", name)
    return FrozenDict(
        (name, exact_pay(amount, entry_key(key, name))) for name, amount in bet.items()
    )


def laid_over(base: Game | None, data: Table, categories: Sequence[str]) -> dict[str, Any]:
    """The three keys of a rule file that extends `base`. In the file, `false` removes a key."""
    dealer, wagers, rounds = (base.dealer, base.wagers, base.rounds) if base else (None, {}, ())
    wagers = {name: with_categories(wager, categories) for name, wager in wagers.items()}
    if isinstance(changes := data.get("wagers"), dict):
        for name, wager in wagers.items():
            _spell_out_numbers(wager, changes.get(name))
    return {
        "dealer": _merged(dealer, data["dealer"]) if "dealer" in data else dealer,
        "wagers": _merged(wagers, data.get("wagers", {})),
        "rounds": _merged(None, data.get("rounds", rounds)),
    }


def with_categories(wager: Table, categories: Iterable[str]) -> dict[str, Any]:
    """A pay goes with its category, where that is left out."""
    kept = {*categories, THE_REST}
    return {
        key: {name: net for name, net in value.items() if name in kept}
        if isinstance(value, Mapping)
        else value
        for key, value in wager.items()
    }


def _spell_out_numbers(wager: dict[str, Any], changes: object) -> None:
    """Where a table is laid over a number, the number still serves for the rest."""
    for key, value in changes.items() if isinstance(changes, dict) else ():
        is_number = key in BY_CATEGORY and key in wager and not isinstance(wager[key], dict)
        if is_number and isinstance(value, dict):
            wager[key] = {THE_REST: wager[key]}


def _merged(inherited: Any, given: Any, depth: int = 3) -> Any:
    if given is False:
        return None
    if not isinstance(given, dict) or not depth:
        return given
    table = dict(inherited) if isinstance(inherited, Mapping) else {}
    return table | {key: _merged(table.get(key), item, depth - 1) for key, item in given.items()}
