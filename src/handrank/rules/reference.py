"""The reference evaluator: slow, plain, and the only definition of what the rules mean."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from handrank.cards.deck import Deck, catalog
from handrank.rules.matcher import Matcher
from handrank.rules.patterns import MAX_SIZE, CardPattern, Face, MatchContext, RankPattern
from handrank.rules.ranking import Category, Ranking, is_positional, weakest_first
from handrank.rules.runs import RunRules
from handrank.rules.sizes import subsets
from handrank.rules.written import TIE_BREAK_BOUND, Asker

Signature = tuple[int, ...]
NO_LOW: Signature = (0,)


class Reading(NamedTuple):
    """How some cards rank. Of `places`, most telling first, the first `made` make the category."""

    signature: Signature
    places: tuple[int, ...]
    made: int
    #: Whether their suits picked the cards that make it.
    by_suit: bool = False


# The cards make the category only if a wild card stands for what `wild_as` forbids it.
FORBIDDEN = Reading((), (), 0)


class Judge:
    """Reads hands by one ranking. A face is the index of a rank and of a suit in the deck."""

    def __init__(self, deck: Deck, ranking: Ranking) -> None:
        self.deck, self.ranking = deck, ranking
        cards, count = catalog(deck), len(deck.ranks)
        self.level_of = [(rank + ranking.ace_low) % count for rank in range(count)]
        self.names = [deck.ranks[(level - ranking.ace_low) % count] for level in range(count)]
        self.lowest = int(self.names[0]) if self.names[0].isdecimal() else 1
        self.sign = 1 if ranking.wins == "high" else -1
        # Only "low" turns over what is no rank: the order of suits, and a `tie_break`.
        self._turn = -1 if ranking.wins == "low" else 1
        # A low hand is a high hand turned over, so it takes the alternative that a high hand would.
        self._pick = min if ranking.wins == "low" else max
        order = [cards.suit_named(name, "suit_order") for name in ranking.suit_order]
        #: By suit: its place in `suit_order`, and what it adds to a signature. Empty with no order.
        self.suit_height = [order.index(suit) for suit in range(len(order))]
        self.suit_value = [self._turn * height for height in self.suit_height]
        self._wild_levels = {self.names.index(name) for name in deck.wild_as}
        self._all_compare = ranking.kickers or is_positional(ranking)
        most_in_flush = {
            (self.level_of[rank], suit): max(1, cards.copies_of((rank, suit)))
            for rank, suit in product(range(count), range(cards.suit_count))
        }
        # A low ace is already where the wheel would put it, and the king must not follow it there.
        wheel = ranking.wheel if ranking.wrap or not ranking.ace_low else False
        self.context = MatchContext(
            RunRules(count, wheel, ranking.wrap),
            bool(deck.suits),
            dict.fromkeys(most_in_flush, MAX_SIZE) if cards.unlimited else most_in_flush,
        )
        strengths = {category.name: n for n, category in enumerate(weakest_first(ranking), 1)}
        #: By strength, from the first category down: a matcher for each of its alternatives.
        self.alternatives: dict[int, list[Matcher]] = {}
        for category in ranking.categories:
            if matchers := self._matchers_for(category, strengths[category.name]):
                self.alternatives[strengths[category.name]] = matchers
        self.matchers = [matcher for each in self.alternatives.values() for matcher in each]
        #: The first alternative, which lays out signatures as the others do, unless it is `mixed`.
        self.matcher_of = {strength: each[0] for strength, each in self.alternatives.items()}
        self.mixed = {
            strength
            for strength, each in self.alternatives.items()
            if len({(*matcher.pickers, bool(matcher.tie_breakers)) for matcher in each}) > 1
        }
        self.card_patterns = [pattern for matcher in self.matchers for pattern in matcher.by_cards]

    def _matchers_for(self, category: Category, strength: int) -> list[Matcher]:
        """Leaves out an alternative that asks for more cards than play."""
        askers = {
            id(part): Asker(part, category.name, self.names, self.deck.suits)
            for part in category._parts
            if isinstance(part, RankPattern | CardPattern)
        }
        matchers = []
        for parts in category._alternatives:
            asked = [askers[id(part)] for part in parts if id(part) in askers]
            matchers.append(
                Matcher(
                    parts, asked, strength, self.deck, self.ranking, self.level_of, self.context
                )
            )
        return [matcher for matcher in matchers if matcher.span <= self.ranking.size]

    def best(self, own: bytes, board: bytes = b"", use_hole: int | None = None) -> Reading | None:
        """The best reading of these card numbers, or None if they fit no category."""
        cards, best = own + board, None
        for places in subsets(use_hole, self.ranking.size, len(own), len(board)):
            chosen = bytes(cards[place] for place in places)
            for faces in self._substitutions(chosen):
                reading = self.read_dealt(chosen, faces)
                if reading and (best is None or reading.signature > best.signature):
                    best = reading._replace(places=tuple(places[p] for p in reading.places))
        return best

    def _wild_places(self, cards: bytes) -> list[int]:
        wild_numbers = catalog(self.deck).wild_numbers
        return [place for place, card in enumerate(cards) if card in wild_numbers]

    def _suits_to_try(self, cards: int) -> Sequence[int]:
        """For a wild card among so many. Where no pattern can see its suit, the best will do."""
        if self.card_patterns or any(m.picks_by_suit and m.span <= cards for m in self.matchers):
            return range(catalog(self.deck).suit_count)
        return [self.suit_value.index(max(self.suit_value))] if self.suit_value else [0]

    def _substitutions(self, cards: bytes) -> Iterator[list[Face]]:
        deck, wild = self.deck, self._wild_places(cards)
        faces = [catalog(deck).face[card] for card in cards]
        choices = product(range(len(deck.ranks)), self._suits_to_try(len(cards))) if wild else ()
        for stand_ins in combinations_with_replacement(choices, len(wild)):
            for place, face in zip(wild, stand_ins, strict=True):
                faces[place] = face
            yield faces

    def read_dealt(self, cards: bytes, faces: Sequence[Face]) -> Reading | None:
        """Reads cards in the order dealt, with the faces that they stand for."""
        reading = self.read(faces, self._wild_places(cards))
        if not reading or reading.signature == NO_LOW:
            return reading
        if not is_positional(self.ranking):
            return reading._replace(signature=reading.signature + self.suits_of(reading, faces))
        cards = cards[::-1] if self.ranking.ties == "right-to-left" else cards
        values = [self.sign * (self.lowest + self.face_level(card)) for card in cards]
        if self.suit_value:
            values += [self.suit_value[catalog(self.deck).face[card][1]] for card in cards]
        return reading._replace(signature=(reading.signature[0], *values))

    def reading_behind(
        self, signature: Signature, cards: bytes, substitutions: Iterable[Sequence[Face]]
    ) -> Reading:
        """The part that each card plays in a signature that the tables gave them."""
        likeliest: Sequence[Face] = ()
        for faces in substitutions:
            likeliest = likeliest or list(faces)
            reading = self.read_dealt(cards, faces)
            if reading and reading.signature == signature:
                return reading
        # A pattern written in Python has changed since the tables were made. The game keeps its
        # scores, and the stock patterns alone say which cards make the category.
        hand, ordered = self._arranged(likeliest)
        matches = self.matcher_of[signature[0]].stock_matches(hand)
        _, made = max(matches, default=((), tuple(range(len(hand)))))
        rest = [place for place in range(len(hand)) if place not in made and self._all_compare]
        return Reading(signature, tuple(ordered[place] for place in (*made, *rest)), len(made))

    def suits_of(self, reading: Reading, faces: Sequence[Face]) -> Signature:
        """What `suit_order` adds: for each place, the highest suit of its rank not yet counted."""
        if not self.suit_value:
            return ()
        pool = [faces[place] for place in reading.places] if reading.by_suit else list(faces)
        pool.sort(key=lambda face: -self.suit_height[face[1]])
        values = []
        for place in reading.places:
            face = next(face for face in pool if face[0] == faces[place][0])
            pool.remove(face)
            values.append(self.suit_value[face[1]])
        return tuple(values)

    def face_level(self, card: int) -> int:
        """A card's own level, wild or not. A joker is below all the others."""
        rank = catalog(self.deck).face[card][0]
        return self.level_of[rank] if rank < len(self.level_of) else -1

    def read(self, faces: Sequence[Face], wild: Sequence[int] = ()) -> Reading | None:
        """Reads up to `size` faces, before ties by position or suit. `wild` were dealt wild."""
        hand, ordered = self._arranged(faces)
        if self.card_patterns and self.is_impossible_flush(hand):
            return None
        for matchers in self.alternatives.values():
            readings = self._best_readings(matchers, hand, ordered, wild)
            if len(readings) > 1:
                return self._pick(readings, key=lambda reading: self.suits_of(reading, faces))
            if readings:
                return None if readings[0] is FORBIDDEN else readings[0]
        return None

    def read_as(
        self, matchers: Sequence[Matcher], faces: Sequence[Face], wild: Sequence[int] = ()
    ) -> list[Reading]:
        """As `read`, for one category alone. The answer may be `[FORBIDDEN]`.

        It holds several readings where alternatives tie, and only their suits can choose.
        """
        return self._best_readings(matchers, *self._arranged(faces), wild)

    def _best_readings(
        self, matchers: Sequence[Matcher], hand: list[Face], ordered: list[int], wild: Sequence[int]
    ) -> list[Reading]:
        readings = []
        for matcher in matchers:
            if reading := self._read_arranged(matcher, hand, ordered, wild):
                readings.append(reading)
        if len(readings) < 2:
            return readings
        allowed = [reading for reading in readings if reading is not FORBIDDEN]
        qualified = [reading for reading in allowed if reading.signature != NO_LOW]
        if not qualified:
            return allowed[:1] or [FORBIDDEN]
        best = self._pick(reading.signature for reading in qualified)
        return [reading for reading in qualified if reading.signature == best]

    def is_impossible_flush(self, hand: Sequence[Face]) -> bool:
        """Wild cards may not make one, even for a pattern that looks for flushes by itself."""
        one_suit = len(self.deck.suits) > 1 and len({suit for _, suit in hand}) == 1
        return one_suit and self.context.overfills(hand)

    def _arranged(self, faces: Sequence[Face]) -> tuple[list[Face], list[int]]:
        """The faces by level from high to low, and the place at which each was dealt."""
        dealt = [(self.level_of[rank], suit) for rank, suit in faces]
        if heights := self.suit_height:
            keys = [-level * len(heights) - heights[suit] for level, suit in dealt]
        else:
            keys = [-level for level, _ in dealt]
        ordered = sorted(range(len(dealt)), key=keys.__getitem__)
        return [dealt[place] for place in ordered], ordered

    def _read_arranged(
        self, matcher: Matcher, hand: list[Face], ordered: list[int], wild: Sequence[int]
    ) -> Reading | None:
        matches = matcher.matches(hand, len(wild))
        if not matches:
            return None
        choices = []
        for levels, made in matches:
            rest = [p for p in range(len(hand)) if p not in made] if self._all_compare else []
            choices.append(((*levels, *[hand[p][0] for p in rest]), made, rest))
        # A low hand is a high hand turned over; only under "low-ranks" is the lowest choice made.
        levels = (min if self.ranking.wins == "low-ranks" else max)([c[0] for c in choices])
        choices = [choice for choice in choices if choice[0] == levels]
        if wild and self._wild_levels:
            strays = {p for p in map(ordered.index, wild) if hand[p][0] not in self._wild_levels}
            choices = [choice for choice in choices if strays.issubset(choice[1])]
            if not choices or (strays and not matcher.takes_any_wild):
                return FORBIDDEN
        if self.suit_height:
            choices.sort(key=lambda choice: [-self.suit_height[hand[p][1]] for p in choice[1]])
        _, made, rest = choices[0]
        places = tuple([ordered[place] for place in (*made, *rest)])
        if self.ranking.qualifier and not self._qualifies(matcher, hand, (*made, *rest)):
            return Reading(NO_LOW, places, 0)
        signature = (matcher.strength, *self._values(matcher, hand, levels))
        return Reading(signature, places, len(made), matcher.picks_by_suit)

    def _values(self, matcher: Matcher, hand: list[Face], levels: Sequence[int]) -> list[int]:
        """What orders the hands of a category, before their suits."""
        if matcher.tie_breakers:
            values = []
            for answer in matcher.tie_breaks(hand):
                values += [*(self._turn * value for value in answer), self.end_mark(matcher)]
        else:
            values = [self.sign * (self.lowest + level) for level in levels]
            if not self.suit_value and matcher.strength not in self.mixed:
                return values
            values.append(self.end_mark(matcher))
        return values if self.suit_value or self._turn < 0 else values[:-1]

    def end_mark(self, matcher: Matcher) -> int:
        """Ends values of no fixed number, so that they never compare with the suits after them.

        It is below any value, as the end of a tuple is, unless the order is turned over.
        """
        if matcher.tie_breakers or matcher.strength in self.mixed:
            return -self._turn * TIE_BREAK_BOUND
        return -max(99, self.lowest + len(self.names))

    def _qualifies(self, matcher: Matcher, hand: list[Face], counted: Sequence[int]) -> bool:
        rank = catalog(self.deck).rank_named(str(self.ranking.qualifier), "low.qualifier")
        is_low = all(hand[place][0] <= self.level_of[rank] for place in counted)
        return is_low and matcher.strength == len(self.ranking.categories)
