#include "draws/exclusion.hpp"

namespace hr {
namespace {

// Lists each way to put some of the cards that are gone into the empty slots.
struct Exclusion {
    const DrawSpace& space;
    const std::vector<u8>& gone;  // ascending
    std::vector<Term>& terms;

    void from(const PartialHand& part, size_t first, i64 times) const {
        terms.push_back({space.place(part), times});
        while (first < gone.size() && part.count < space.size) {
            size_t next = first + 1;
            while (next < gone.size() && gone[next] == gone[first]) next++;
            put_copies(part, first, next, 0, 0, times);
            first = next;
        }
    }

    // Puts one more copy of gone[first], of which `put` are in already.
    void put_copies(const PartialHand& part, size_t first, size_t next, int put, int slot,
                    i64 times) const {
        const i64 copies = i64(next - first) - put;
        for (; copies && slot < space.size; slot++) {
            if (part.slots >> slot & 1) continue;
            // Where order does not count, the first empty slot stands for them all.
            const i64 slots = space.ordered ? 1 : space.size - part.count;
            const i64 orders = space.ordered ? 1 : put + 1;
            const i64 more = -(times / orders * slots + times % orders * slots / orders) * copies;
            const PartialHand fuller = space.with(part, slot, gone[first]);
            from(fuller, next, more);
            put_copies(fuller, first, next, put + 1, slot + 1, more);
            if (!space.ordered) break;
        }
    }
};

}  // namespace

void draws_to_hold(const DrawSpace& space, const DrawHand& hand, Keep keep,
                   const std::vector<u8>& dead, std::vector<Term>& terms) {
    std::vector<u8> gone = dead;
    for (int i = 0; i < space.size; i++)
        if (!(keep >> i & 1)) gone.push_back(hand[i]);
    if (space.unlimited) gone.clear();
    std::sort(gone.begin(), gone.end());
    terms.clear();
    Exclusion{space, gone, terms}.from(space.part(hand, keep), 0, 1);
}

void draws_to_hold(const DrawSpace& space, const DrawHand& hand, Keep keep, const u32* places,
                   std::vector<Term>& terms) {
    if (space.ordered && !space.unlimited)
        return draws_to_hold(space, hand, keep, std::vector<u8>(), terms);
    const int draws = space.drawn(keep);
    i64 times[MAX_ROW + 1] = {};  // by the slots left empty
    times[draws] = 1;
    for (int empty = draws; empty > 0; empty--) times[empty - 1] = -times[empty] * empty;
    const Keep discards = space.unlimited ? 0 : space.all & ~keep;
    terms.clear();
    for (Keep back = discards;; back = (back - 1) & discards) {
        terms.push_back({places[keep | back], times[space.drawn(keep | back)]});
        if (!back) break;
    }
}

}  // namespace hr
