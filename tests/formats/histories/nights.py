"""A night of random hold'em, written in each site's words. Amounts are cents."""

import csv
import io
from dataclasses import dataclass, field
from random import Random

import handrank as hr

NAMES = ("Ann", "Bob Jr", "Bob", "folds", "500", "Di")
POSITIONS = {
    2: ("BB", "BTN"),
    3: ("SB", "BB", "BTN"),
    4: ("SB", "BB", "CO", "BTN"),
    6: ("SB", "BB", "UTG", "HJ", "CO", "BTN"),
}
STREETS = ("preflop", "flop", "turn", "river")
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


@dataclass
class Hand:
    """An event is a verb, a seat, the amount added, and the seat's total for the round."""

    number: int
    button: int
    stacks: list
    cards: list
    board: list
    events: list = field(default_factory=list)
    folded_on: dict = field(default_factory=dict)
    pot: int = 0
    rake: int = 0
    nets: list = field(default_factory=list)

    def order(self):
        return [(self.button + step + 1) % len(self.stacks) for step in range(len(self.stacks))]

    def positions(self):
        return [POSITIONS[len(self.stacks)][self.order().index(s)] for s in range(len(self.stacks))]


def deal(rng, number, rake):
    count = rng.choice(list(POSITIONS))
    cards = rng.sample(DECK, 17)
    stacks = [rng.randrange(300, 4000) for _ in range(count)]
    own = [" ".join(cards[2 * seat : 2 * seat + 2]) for seat in range(count)]
    hand = Hand(number, rng.randrange(count), stacks, own, cards[12:])
    spent = [0] * count
    for street in range(4):
        if len(hand.folded_on) == count - 1:
            break
        if street:
            hand.events.append((STREETS[street], 0, 0, 0))
        _bet_a_round(rng, hand, street, spent)
    _pay(hand, spent, rake)
    return hand


def _bet_a_round(rng, hand, street, spent):
    bets, waiting = [0] * len(spent), hand.order()

    def put(verb, seat, total):
        added = min(total - bets[seat], hand.stacks[seat] - spent[seat])
        bets[seat] += added
        spent[seat] += added
        hand.events.append((verb, seat, added, bets[seat]))

    if not street:
        small, big = waiting[::-1] if len(waiting) == 2 else waiting[:2]
        put("small", small, 50)
        put("big", big, 100)
        hand.events.append(("deal", 0, 0, 0))
        waiting = waiting[waiting.index(big) + 1 :] + waiting[: waiting.index(big) + 1]
    ring = list(waiting)
    while waiting and len(hand.folded_on) < len(spent) - 1:
        seat, most, luck = waiting.pop(0), max(bets), rng.random()
        able = [s for s in ring if s not in hand.folded_on and spent[s] < hand.stacks[s]]
        if seat not in able or (able == [seat] and bets[seat] == most):
            continue
        if luck < 0.25 and len(able) > 1 and hand.stacks[seat] - spent[seat] > most - bets[seat]:
            put("raise" if most else "bet", seat, 2 * most + rng.randrange(100, 900))
            waiting = ring[ring.index(seat) + 1 :] + ring[: ring.index(seat)]
        elif bets[seat] == most:
            put("check", seat, most)
        elif luck < 0.65:
            put("call", seat, most)
        else:
            put("fold", seat, bets[seat])
            hand.folded_on[seat] = STREETS[street]
    second, most = sorted(bets)[-2:]
    if most > second:
        spent[bets.index(most)] -= most - second
        hand.events.append(("back", bets.index(most), most - second, 0))


def _pay(hand, spent, rake):
    live = [seat for seat in hand.order() if seat not in hand.folded_on]
    hand.events += [("show", seat, 0, 0) for seat in live if len(live) > 1]
    hand.pot, hand.rake, hand.nets = sum(spent), rake, [-amount for amount in spent]
    below = 0
    for level in sorted({spent[seat] for seat in live}):
        pot = sum(min(amount, level) - min(amount, below) for amount in spent)
        pot -= 0 if below else rake
        seats = [seat for seat in live if spent[seat] >= level]
        if len(seats) > 1:
            best = hr.showdown([hand.cards[seat] for seat in seats], hand.board).winners
            seats = [seats[place] for place in best]
        for place, seat in enumerate(seats):
            won = pot // len(seats) + (place < pot % len(seats))
            hand.nets[seat] += won
            hand.events.append(("win", seat, won, 0))
        below = level


_STARS = {
    "top": "PokerStars Hand #{id}:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 20:00:00 ET\n"
    "Table 'Night' 6-max Seat #{button} is the button",
    "seat": "Seat {seat}: {name} (${stack} in chips)",
    "small": "{name}: posts small blind ${added}",
    "big": "{name}: posts big blind ${added}",
    "deal": "*** HOLE CARDS ***\nDealt to {name} [{cards}]",
    "fold": "{name}: folds",
    "check": "{name}: checks",
    "call": "{name}: calls ${added}",
    "bet": "{name}: bets ${added}",
    "raise": "{name}: raises ${added} to ${total}",
    "back": "Uncalled bet (${added}) returned to {name}",
    "flop": "*** FLOP *** [{flop}]",
    "turn": "*** TURN *** [{flop}] [{turn}]",
    "river": "*** RIVER *** [{flop} {turn}] [{river}]",
    "show": "{name}: shows [{cards}] (a hand)",
    "win": "{name} collected ${added} from pot",
    "end": "*** SUMMARY ***\nTotal pot ${pot} | Rake ${rake}\n",
}
_NO_COLON = {verb: words.replace("{name}:", "{name}") for verb, words in _STARS.items()}
_888 = _NO_COLON | {
    "top": "***** 888poker Hand History for Game {id} *****\n"
    "$0.50/$1 Blinds No Limit Holdem - *** 01 03 2024 20:00:00\n"
    "Table Night (Real Money)\nSeat {button} is the button",
    "seat": "Seat {seat}: {name} ( ${stack} )",
    "call": "{name} calls [${added}]",
    "raise": "{name} raises [${added}]",
    "back": "",
    "flop": "** Dealing flop ** [ {flop} ]",
    "turn": "** Dealing turn ** [ {turn} ]",
    "river": "** Dealing river ** [ {river} ]",
    "win": "{name} collected [ ${added} ]",
    "end": "\n",
}
DIALECTS = {
    "PokerStars": _STARS,
    "GGPoker": _STARS | {"top": _STARS["top"].replace("PokerStars Hand #", "Poker Hand #RC")},
    "Acme Poker": _STARS | {"top": _STARS["top"].replace("PokerStars", "Acme Poker")},
    "Winamax": _NO_COLON
    | {
        "top": "Winamax Poker - CashGame - HandId: #{id}-1-1 - Holdem no limit (0.50€/1€) - "
        "2024/03/01 20:00:00 UTC\nTable: 'Night' 6-max (real money) Seat #{button} is the button",
        "back": "{name} collected {added}€ from side pot 9",
    },
    "888poker": _888,
    "partypoker": _888
    | {
        "top": _888["top"].replace("888poker ", ""),
        "back": "{name} wins ${added} USD from the side pot 9",
        "win": "{name} wins ${added} USD",
    },
    "Winning Poker": _NO_COLON
    | {
        "top": "Hand #{id} - Holdem(No Limit) - $0.50/$1.00 - 2024/03/01 20:00:00 UTC\n"
        "Night 6-max Seat #{button} is the button",
        "seat": "Seat {seat}: {name} (${stack})",
        "small": "{name} posts the small blind ${added}",
        "big": "{name} posts the big blind ${added}",
        "flop": _STARS["flop"] + "\nMain pot $1.00 | Rake $0.00",
        "show": "{name} shows [{cards}] (a hand [{cards} {flop}])",
        "end": "*** SUMMARY ***\nTotal pot ${raked} | Rake ${rake} | JP Fee $0.00\n",
    },
    "Ignition": _STARS
    | {
        "top": "Ignition Hand #{id} TBL#7 HOLDEM No Limit - 2024-03-01 20:00:00",
        "small": "{name} : Small Blind ${added}",
        "big": "{name} : Big blind ${added}",
        "deal": "*** HOLE CARDS ***\n{all_cards}",
        "fold": "{name} : Folds\n{name} : Leave(Auto)",
        "check": "{name} : Checks (timeout)",
        "call": "{name} : Calls ${added}",
        "bet": "{name} : Bets ${added}",
        "raise": "{name} : Raises ${added} to ${total}",
        "back": "{name} : Return uncalled portion of bet ${added}",
        "show": "{name} : Showdown [{cards} {flop}] (High Card)",
        "win": "{name} : Hand result ${added}",
        "end": "Table enter user\n*** SUMMARY ***\nTotal Pot(${pot})\n",
    },
    "PokerNow": {
        "top": "-- starting hand #{id} (id: h{id})  No Limit Texas Hold'em (dealer: {dealer}) --\n"
        "Player stacks: {stacks}",
        "seat": "",
        "small": "{name} posts a small blind of {added}",
        "big": "{name} posts a big blind of {added}",
        "deal": "Your hand is {cards}",
        "fold": "{name} folds",
        "check": "{name} checks",
        "call": "{name} calls {total}",
        "bet": "{name} bets {total}",
        "raise": "{name} raises to {total}",
        "back": "Uncalled bet of {added} returned to {name}",
        "flop": "Flop:  [{flop}]",
        "turn": "Turn: {flop} [{turn}]",
        "river": "River: {flop}, {turn} [{river}]",
        "show": "{name} shows a {cards}.",
        "win": "{name} collected {added} from pot with a hand (combination: {cards}, {flop})",
        "end": "-- ending hand #{id} --",
    },
}
_IGNITION = {"SB": "Small Blind", "BB": "Big Blind", "BTN": "Dealer", "HJ": "UTG+1", "CO": "UTG+2"}
_SYMBOLS = str.maketrans({"c": "♣", "d": "♦", "h": "♥", "s": "♠", "T": "10", " ": ", "})


def _written(hand, site):
    words, names = DIALECTS[site], list(NAMES[: len(hand.stacks)])
    if site == "Ignition":
        names = [_IGNITION.get(position, position) for position in hand.positions()]
        names[0] += "  [ME]"
    if site == "PokerNow":
        names = [f'"{name} @ id{seat}"' for seat, name in enumerate(names)]

    def spelled(cards):
        return cards.translate(_SYMBOLS) if site == "PokerNow" else cards

    def money(cents):
        return f"{cents / 100:.2f}"

    def line(verb, seat=0, added=0, total=0):
        seats = list(enumerate(names))
        return words[verb].format(
            **{"id": hand.number, "button": hand.button + 1, "dealer": names[hand.button]},
            **{"seat": seat + 1, "name": names[seat], "stack": money(hand.stacks[seat])},
            **{"added": money(added), "total": money(total), "cards": spelled(hand.cards[seat])},
            **{"pot": money(hand.pot), "rake": money(hand.rake)},
            raked=money(hand.pot - hand.rake),
            flop=spelled(" ".join(hand.board[:3])),
            turn=spelled(hand.board[3]),
            river=spelled(hand.board[4]),
            stacks=" | ".join(f"#{s + 1} {name} ({money(hand.stacks[s])})" for s, name in seats),
            all_cards="\n".join(f"{n} : Card dealt to a spot [{hand.cards[s]}]" for s, n in seats),
        )

    seats = [line("seat", seat) for seat in range(len(names))]
    return "\n".join(
        filter(None, [line("top"), *seats, *(line(*e) for e in hand.events), line("end")])
    )


def pokernow_csv(entries):
    """Takes them oldest first, and writes them as the site does."""
    rows = [(entry, "2024-03-01T20:00:00.123Z", order) for order, entry in enumerate(entries)]
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows([("entry", "at", "order"), *rows[::-1]])
    return file.getvalue()


def night(site, count):
    """The hands, and their log. The first seat is the hero."""
    rng = Random(1)
    hands = [deal(rng, number + 1, 0 if site == "PokerNow" else 5) for number in range(count)]
    text = "\n".join(_written(hand, site) for hand in hands)
    return hands, pokernow_csv(text.split("\n")) if site == "PokerNow" else text
