"""What a pass over some logs has met and left out, and the notes that say so."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from handrank.errors import counted, listed
from handrank.formats.histories.habits import PHH

_MOST_NAMED = 10


class Hand(NamedTuple):
    """What comes back for each record."""

    identity: tuple[str, str, int] | None
    cause: str | None
    problem: str | None
    doubts: tuple[tuple[str, str], ...]
    result: Any


@dataclass
class Accounts:
    merges_phh: bool = True  # whether a repeated PHH hand counts once, as any other does
    hands: int = 0
    duplicates: int = 0
    causes: Counter[str] = field(default_factory=Counter)
    first_problems: dict[str, str] = field(default_factory=dict)
    doubts: Counter[str] = field(default_factory=Counter)
    first_doubts: dict[str, str] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)  # of other processes
    passed_over: list[str] = field(default_factory=list)
    seen: set[int] = field(default_factory=set, repr=False)

    def add(self, hand: Hand) -> bool:
        """False if it was seen before."""
        if self._is_repeat(hand):
            self.duplicates += 1
            return False
        self.hands += 1
        if hand.cause:
            self.causes[hand.cause] += 1
            self.first_problems.setdefault(hand.cause, hand.problem or "")
        else:
            for kind, detail in hand.doubts:
                self.doubts[kind] += 1
                self.first_doubts.setdefault(kind, detail)
        return True

    def _is_repeat(self, hand: Hand) -> bool:
        """A hand with a problem is never one: a whole copy of it may follow."""
        if hand.cause or hand.identity is None:
            return False
        if not self.merges_phh and hand.identity[0] == PHH.name:
            return False
        digest = hash(hand.identity)  # smaller to keep than the identity
        is_repeat = digest in self.seen
        self.seen.add(digest)
        return is_repeat

    def notes(self) -> list[str]:
        """The closing note, a line at a time."""
        notes = self.notes_of_input()
        if self.causes:
            causes = listed((f"{n:,} with {cause}" for cause, n in self.causes.items()), "and")
            hands = counted(self.causes.total(), "hand")
            notes.append(f"note: {hands} could not be settled: {causes}")
            notes += [f"note: for one, {problem}" for problem in self.first_problems.values()]
        return notes

    def notes_of_input(self) -> list[str]:
        """All but the problems, which each hand carries itself."""
        notes = [f"note: passed over {message}" for message in self.passed_over[:_MOST_NAMED]]
        if rest := self.passed_over[_MOST_NAMED:]:
            names = ", ".join(message.partition(": ")[0] for message in rest[:200])
            more = ", …" if rest[200:] else ""
            notes.append(f"note: and {counted(len(rest), 'more file')}: {names}{more}")
        for kind, count in self.doubts.items():
            example = self.first_doubts[kind]
            notes.append(f"note: {counted(count, 'settled hand')} with {kind}; for one, {example}")
        for failure in dict.fromkeys(self.failures):
            notes.append(f"note: a worker process failed, and its work was done here: {failure}")
        if self.duplicates:
            notes.append(f"note: {counted(self.duplicates, 'repeated hand')} counted once")
        return notes


def log_notes(notes: list[str]) -> None:
    """A library has no closing note, but it must not leave anything out in silence."""
    if notes:
        import logging

        logging.getLogger("handrank").warning("\n".join(notes))
