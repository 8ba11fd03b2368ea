"""Which columns of cards are plainly hands, and which are in doubt."""

import re
from collections.abc import Sequence

from handrank.errors import InputError
from handrank.formats.tables import names
from handrank.formats.tables.cells import is_like_a_hand
from handrank.formats.tables.sample import Sample

ASK = "name the hands with --columns"
ASK_BOTH = f"{ASK}, and the board with --board-columns"


def is_apart(index: int, hands: Sequence[int], board: Sequence[int]) -> bool:
    """Whether the board stands between this column and most of the hands."""
    before = sum(hand < min(board) for hand in hands)
    return index > min(board) if 2 * before >= len(hands) else index < max(board)


def may_be_board(sample: Sample, index: int, hands: list[int], board: list[int], room: int) -> bool:
    name, size = sample.header[index], sample.size(index)
    if not 0 < size <= room or not sample.is_mostly_cards(index) or not sample.rules.deck.suits:
        return False
    if names.mentions_the_board(name, would_fit=True):
        return True
    if names.is_out_of_play(name) or names.is_a_note(name) or names.names_an_owner(name):
        return False
    return size != sample.size(hands[0]) or is_apart(index, hands, board)


def find_hands(sample: Sample, candidates: list[int], board: list[int], room: int) -> list[int]:
    header, sizes = sample.header, set(sample.rules.sizes(bool(board)))
    roles = {index: _role(sample, index, sizes, room) for index in candidates}
    hands = [index for index in candidates if roles[index] == "hand"]
    numbers = [index for index in candidates if roles[index] == "number"]
    doubtful = [index for index in candidates if roles[index] == "doubt"] + numbers * bool(hands)
    hands = hands or numbers
    if any(sample.size(index) > 1 for index in hands):
        # Beside whole hands, a column of players called Ad and Jd holds no cards,
        # and nor does one of ids such as H1 and H2.
        people = {i for i in hands if names.name_words(header[i])[:1] == ["player"]}
        people |= set() if any(header) else {0}
        hands = [index for index in hands if sample.size(index) > 1 or index not in people]
    # A slip, or a seat that is empty at first, is no reason to ignore a column of the same series.
    series = {names.series_of(header[index]) for index in hands} - {None}
    hands = [i for i in candidates if i in hands or names.series_of(header[i]) in series]
    doubtful += [
        index
        for index in candidates
        if not names.is_a_description(header[index])
        and (
            (roles[index] == "slip" and _is_placed_like_a_seat(sample, index, hands, board))
            or _is_a_lone_slip(sample, index, hands, board)
        )
    ]
    doubtful = [index for index in doubtful if index not in hands]
    if doubtful := sorted({*doubtful, *_odd_ones(sample, hands, board, room)}):
        ask = ASK_BOTH if sample.rules.game(True).board else ASK
        raise InputError(
            f"the cards in {sample.labels(doubtful)} may or may not be a hand in play; {ask}"
        )
    return hands


def _role(sample: Sample, index: int, sizes: set[int], room: int) -> str | None:
    """A "hand", a "number" that would do for one, a "slip", a "doubt", or None for no cards."""
    name, looks, size = sample.header[index], sample.looks[index], sample.size(index)
    mostly, bare = sample.is_mostly_cards(index), not sample.rules.deck.suits
    for_hands, other = names.names_a_hand(name), names.is_other_data(name)
    # With bare digits for cards, any number looks like some.
    fits = size in sizes or not bare or (size > max(sizes) and size % min(sizes) == 0)
    if other or names.is_out_of_play(name):
        return "doubt" if mostly and size > 1 and fits and not (bare and other) else None
    if mostly and fits and names.mentions_the_board(name, size <= max(1, room)):
        return "doubt"
    if mostly and (fits or (for_hands and (size != 1 or names.series_of(name)))):
        return "hand" if for_hands or not bare else "number"
    if bare:
        near = (c.nearly and c.length > 3 and abs(c.length - n) <= 1 for c in looks for n in sizes)
        return "doubt" if any(near) else None
    if any(look.cards in sizes and look.cards > 1 for look in looks):
        return "hand" if for_hands else "doubt"
    tries = sum(look.attempted in sizes and look.attempted > 1 for look in looks)
    # One slip shows among "out" and "absent", but not among many people's initials.
    few_kinds = len({look for look in looks if not look.attempted}) <= 2
    return "slip" if tries and (2 * tries >= len(looks) or few_kinds) else None


def _is_placed_like_a_seat(sample: Sample, index: int, hands: list[int], board: list[int]) -> bool:
    """Text such as "AK" that fills a column far from the seats is other data, such as initials."""
    if _is_small(sample.header, index, hands):
        return False
    tries = sum(look.attempted > 1 for look in sample.looks[index])
    is_beside = len(hands) < 2 or min(hands) - 1 <= index <= max(hands) + 1
    is_rare = tries == 1 < len(sample.rows)
    return is_beside or is_rare or _is_a_proper_name(sample.header, index, board)


def _is_a_lone_slip(sample: Sample, index: int, hands: list[int], board: list[int]) -> bool:
    """Whether it stands beside a seat, and its only cell is a little like a hand."""
    header, texts, name = sample.header, sample.texts[index], sample.header[index]
    if len(texts) != 1 or names.is_other_data(name) or names.is_out_of_play(name):
        return False
    # In a sheet of one row every cell is the only one, and an id often comes before the seats.
    is_sparse = len(sample.rows) > 1
    beside = [hand for hand in hands if hand == index - 1 or (is_sparse and hand == index + 1)]
    if not beside or names.series_of(header[beside[0]]):  # then a seat would be of the series
        return False
    if set(names.name_words(header[beside[0]])) & set(names.name_words(name)):
        return False  # such as "Ann won"
    is_alike = is_sparse and name[:1].isupper() == header[beside[0]][:1].isupper()
    if texts[0].strip().isdigit() and not (is_alike or _is_a_proper_name(header, index, board)):
        return False
    return is_like_a_hand(sample.rules.deck, texts[0], sample.size(beside[0]))


def _is_a_proper_name(header: Sequence[str], index: int, board: list[int]) -> bool:
    """Whether it has a capital, in a header that gives the board none."""
    return header[index].istitle() and bool(board) and header[board[0]].islower()


def _odd_ones(sample: Sample, hands: list[int], board: list[int], room: int) -> list[int]:
    """Columns that are unlike the other seats, where their names leave that open."""
    header = sample.header
    unnamed = [i for i in hands if header[i] and not names.names_an_owner(header[i])]
    named = [index for index in hands if index not in unnamed]
    are_most_named = sum(names.names_a_hand(header[i]) for i in named) > max(1, len(unnamed))

    def is_odd(index: int) -> bool:
        size = sample.size(index)
        if 0 < size <= room and len(hands) > 2 and is_apart(index, hands, board):
            return True
        is_a_person = _is_a_proper_name(header, index, board)
        is_unlike = (are_most_named and not is_a_person) or _is_small(header, index, hands)
        return size > 1 and is_unlike

    lone = [i for i in hands if sample.size(i) > 1 and not names.series_of(header[i])]
    return [*filter(is_odd, unnamed), *(i for i in lone if _repeats_another(sample, i, hands))]


def _is_small(header: Sequence[str], index: int, hands: list[int]) -> bool:
    """Whether its name is in small letters, where most seats' names start with a capital."""
    capitals = sum(header[hand][:1].isupper() for hand in hands)
    is_small = bool(re.fullmatch(r"[a-z_ ]+", header[index]))
    return is_small and capitals > max(1, len(hands) - capitals)


def _repeats_another(sample: Sample, index: int, hands: list[int]) -> bool:
    """As a column of each row's winner does."""
    earlier = [hand for hand in hands if hand < index]
    rows = [row for row in sample.rows if index < len(row) and row[index]]
    return len(earlier) > 1 and all(row[index] in (row[i] for i in earlier) for row in rows)
