"""The last stage where ties go by position: the cards' own faces, as the digits of a number."""

from array import array

from handrank.cards.deck import catalog
from handrank.compiler.tables import suit_digits
from handrank.rules.reference import Judge, Signature


class Positions:
    """The ranks come first, and then any suits. A higher position is a better hand."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._size = judge, judge.ranking.size
        self._levels = list(range(-1 if judge.deck.jokers else 0, len(judge.names)))[:: judge.sign]
        self._suit_values = sorted(judge.suit_value)
        self._suits = max(1, len(judge.suit_value))
        self.span: int = (len(self._levels) * self._suits) ** self._size

    def digits(self, card: int) -> tuple[int, int]:
        judge = self._judge
        suit = catalog(judge.deck).face[card][1]
        suit_digit = suit_digits(judge)[suit] - 1 if judge.suit_value else 0
        return self._levels.index(judge.face_level(card)), suit_digit

    def weight(self, place: int, digits: tuple[int, int]) -> int:
        power = place if self._judge.ranking.ties == "right-to-left" else self._size - 1 - place
        by_rank = digits[0] * len(self._levels) ** power * self._suits**self._size
        return int(by_rank + digits[1] * self._suits**power)

    def weights(self) -> "array[int]":
        """For the kernel: 256 for each place."""
        weights = array("I", bytes(4 * 256 * self._size))
        for card in catalog(self._judge.deck).card:
            digits = self.digits(card)
            for place in range(self._size):
                weights[256 * place + card] = self.weight(place, digits)
        return weights

    def signature(self, number: int) -> Signature:
        """`number` is (strength − 1) × span + position."""
        judge = self._judge
        ranks = [judge.sign * (judge.lowest + level) for level in self._levels]
        values = []
        for choices in filter(None, (self._suit_values, ranks)):
            for _ in range(self._size):
                number, digit = divmod(number, len(choices))
                values.append(choices[digit])
        return (number + 1, *values[::-1])
