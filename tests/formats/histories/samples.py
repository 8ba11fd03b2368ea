"""One deal in each site's words: Ann is all in with aces, and Bob's kings take the side pot."""

import json

POKERSTARS = """\
PokerStars Hand #1:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 20:00:00 ET
Table 'Test' 6-max Seat #3 is the button
Seat 1: Ann ($10 in chips)
Seat 2: Bob ($50 in chips)
Seat 3: Cy ($80 in chips)
Seat 4: Di ($80 in chips) is sitting out
Ann: posts small blind $0.50
Bob: posts big blind $1
*** HOLE CARDS ***
Dealt to Ann [Ah Ad]
Cy: raises $9 to $10
Ann: calls $9.50 and is all-in
Bob: calls $9
*** FLOP *** [2c 7d 9h]
Bob: checks
Cy: bets $70 and is all-in
Bob: calls $40 and is all-in
Uncalled bet ($30) returned to Cy
*** TURN *** [2c 7d 9h] [3s]
*** RIVER *** [2c 7d 9h 3s] [4c]
*** SHOW DOWN ***
Bob: shows [Ks Kc] (a pair of Kings)
Cy: mucks hand
Bob collected $78.40 from side pot
Ann: shows [Ah Ad] (a pair of Aces)
Ann collected $29.40 from main pot
*** SUMMARY ***
Total pot $110 Main pot $29.40. Side pot $78.40. | Rake $2.20
Board [2c 7d 9h 3s 4c]
Seat 3: Cy (button) mucked [Qs Qc]
"""
GGPOKER = (
    POKERSTARS.replace("PokerStars Hand #1: ", "Poker Hand #HD1:")
    .replace("Main pot $29.40. Side pot $78.40. | Rake $2.20", "| Rake $2 | Jackpot $0.2")
    .replace("SHOW DOWN", "SHOWDOWN")
)
WINAMAX = """\
Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit (0.50€/1€) - 2024/03/01 20:00:00 UTC
Table: 'Test' 5-max (real money) Seat #3 is the button
Seat 1: Ann (10€)
Seat 2: Bob (50€)
Seat 3: Cy (80€)
*** ANTE/BLINDS ***
Ann posts small blind 0.50€
Bob posts big blind 1€
Dealt to Ann [Ah Ad]
*** PRE-FLOP ***
Cy raises 9€ to 10€
Ann calls 9.50€ and is all-in
Bob calls 9€
*** FLOP *** [2c 7d 9h]
Bob checks
Cy bets 70€ and is all-in
Bob calls 40€ and is all-in
*** TURN *** [2c 7d 9h][3s]
*** RIVER *** [2c 7d 9h 3s][4c]
*** SHOW DOWN ***
Ann shows [Ah Ad] (One pair : Aces)
Bob shows [Ks Kc] (One pair : Kings)
Cy shows [Qs Qc] (One pair : Queens)
Cy collected 30€ from side pot 2
Bob collected 78.40€ from side pot 1
Ann collected 29.40€ from main pot
*** SUMMARY ***
Total pot 137.80€ | Rake 2.20€
"""
_PLAY = """\
Table Test (Real Money)
Seat 3 is the button
Total number of players : 3
Seat 1: Ann ( $10 )
Seat 2: Bob ( $50 )
Seat 3: Cy ( $80 )
Ann posts small blind [$0.50]
Bob posts big blind [$1]
** Dealing down cards **
Dealt to Ann [ Ah, Ad ]
Cy raises [$10]
Ann calls [$9.50]
Bob calls [$9]
** Dealing flop ** [ 2c, 7d, 9h ]
Bob checks
Cy bets [$70]
Bob calls [$40]
** Dealing turn ** [ 3s ]
** Dealing river ** [ 4c ]
"""
_SHOWN = "Ann shows [ Ah, Ad ]\nBob shows [ Ks, Kc ]\n"
POKER888 = f"""\
***** 888poker Hand History for Game 1 *****
$0.50/$1 Blinds No Limit Holdem - *** 01 03 2024 20:00:00
{_PLAY}** Summary **
{_SHOWN}Cy mucks [ Qs, Qc ]
Ann collected [ $29.40 ]
Bob collected [ $78.40 ]
"""
PARTYPOKER = f"""\
***** Hand History for Game 1 *****
$100 USD NL Texas Hold'em - Friday, March 01, 20:00:00 EST 2024
{_PLAY.replace("Bob calls [$40]", "Bob is all-In  [$40 USD]")}{_SHOWN}\
Cy doesn't show [ Qs, Qc ]a pair of Queens.
Cy wins $30 USD from the side pot 2 with a pair of Queens.
Bob wins $78.40 USD from the side pot 1 with a pair of Kings.
Ann wins $29.40 USD from the main pot with a pair of Aces.
"""
NEWER_PARTYPOKER = f"""\
***** Hand History For Game 1abc *****
0.50/1 Texas Holdem Game Table (NL) - Fri Mar 01 20:00:00 EST 2024
{_PLAY.replace("Cy raises [$10]", "Cy raises 10 to 10")}** Summary **
Main Pot: $29.40 Side Pot 1: $78.40 Rake: $2.2
Ann balance $29.40, bet $10, collected $29.40, net +$19.40[ Ah, Ad ] [ a pair -- Ah,Ad,9h,7d,4c ]
Bob balance $78.40, bet $50, collected $78.40, net +$28.40[ Ks, Kc ] [ a pair -- Ks,Kc,9h,7d,4c ]
Cy balance $30, bet $80, collected $30, lost -$50[ Qs, Qc ] [ a pair -- Qs,Qc,9h,7d,4c ]
"""


def _round(street, cards, *actions):
    steps = [
        {"player_id": seat, "action": verb, "cards" if isinstance(what, list) else "amount": what}
        for seat, verb, what in actions
    ]
    return {"street": street, "cards": cards.split(), "actions": steps}


_HANDS = (["Ah", "Ad"], ["Ks", "Kc"], ["Qs", "Qc"])
_OHH = {
    "game_number": "1",
    "game_type": "Holdem",
    "currency": "USD",
    "start_date_utc": "2024-03-01T20:00:00Z",
    "big_blind_amount": 1,
    "dealer_seat": 3,
    "hero_player_id": 0,
    "players": [
        {"id": seat, "seat": seat + 1, "name": name, "starting_stack": stack}
        for seat, (name, stack) in enumerate([("Ann", 10), ("Bob", 50), ("Cy", 80)])
    ],
    "rounds": [
        _round("Preflop", "", (0, "Post SB", 0.5), (1, "Post BB", 1), (2, "Raise", 10)),
        _round("Preflop", "", (0, "Call", 9.5), (1, "Call", 9)),
        _round("Flop", "2c 7d 9h", (1, "Check", 0), (2, "Bet", 70), (1, "Call", 40)),
        _round("Turn", "3s"),
        _round("River", "4c"),
        _round("Showdown", "", *((seat, "Shows Cards", own) for seat, own in enumerate(_HANDS))),
    ],
    "pots": [
        {"amount": 30, "rake": 0.6, "player_wins": [{"player_id": 0, "win_amount": 29.4}]},
        {"amount": 80, "rake": 1.6, "player_wins": [{"player_id": 1, "win_amount": 78.4}]},
    ],
}
OHH = json.dumps({"ohh": _OHH}, indent=1) + "\n"
PHH = """\
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [0.5, 1, 0]
starting_stacks = [10, 50, 80]
actions = ['d dh p1 AhAd', 'd dh p2 KsKc', 'd dh p3 QsQc', 'p3 cbr 10', 'p1 cc', 'p2 cc',
  'd db 2c7d9h', 'p2 cc', 'p3 cbr 70', 'p2 cc', 'd db 3s', 'd db 4c']
finishing_stacks = [29.4, 78.4, 30]
players = ['Ann', 'Bob', 'Cy']
year = 2024
month = 3
day = 1
time = 20:00:00
"""
SAMPLES = {
    "PokerStars": POKERSTARS,
    "GGPoker": GGPOKER,
    "Winamax": WINAMAX,
    "888poker": POKER888,
    "partypoker": PARTYPOKER,
    "partypoker, newer": NEWER_PARTYPOKER,
    "Open Hand History": OHH,
    "PHH": PHH,
}


def heads_up(game, *lines, total=2, rake=0):
    """A PokerStars hand in which Ann and Bob have each put in 1, and then these lines."""
    return "\n".join(
        [
            f"PokerStars Hand #2:  {game} - 2024/03/01 20:00:00 ET",
            "Table 'Test' 2-max Seat #1 is the button",
            "Seat 1: Ann ($50 in chips)",
            "Seat 2: Bob ($50 in chips)",
            "Ann: posts small blind $0.50",
            "Bob: posts big blind $1",
            "Ann: calls $0.50",
            *lines,
            "*** SUMMARY ***",
            f"Total pot ${total} | Rake ${rake}\n",
        ]
    )
