#include "draws/parts.hpp"

#include "symmetry/deal_index.hpp"

namespace hr {

PartRows::PartRows(std::shared_ptr<const DrawSpace> held, const CardGrid& cards,
                   const Symmetry& alike, Job& job)
    : space(std::move(held)), grid(cards), symmetry(alike), row_of(space->first_whole()) {
    const bool renames = symmetry.any() && !space->ordered;
    std::vector<u32> standing(row_of.size());
    for (const Keep slots : space->shapes())
        space->each_run(slots, job, [&](int, PartialHand part, u32 first, u32 count) {
            for (u32 place = first; place < first + count; place++) {
                standing[place] = renames ? space->place(standard(part)) : place;
                space->advance(part);
            }
        });
    for (u32 place = 0; place < standing.size(); place++) {
        if (standing[place] != place) continue;
        row_of[place] = u32(place_of.size());
        place_of.push_back(place);
    }
    for (u32 place = 0; place < standing.size(); place++) row_of[place] = row_of[standing[place]];
}

// A suit's mark has its ranks as digits, so the longest suit comes first. That must stay: of two
// holds that are worth the same the earlier is taken, and which that is depends on the suits.
PartialHand PartRows::standard(const PartialHand& part) const {
    SuitMarks marks;
    for (int i = 0; i < part.count; i++) {
        u64& mark = marks.of[grid.suit[part.card[i]]];
        mark = mark * (MAX_RANKS + 2) + grid.rank[part.card[i]] + 1;
    }
    const Renaming renaming = symmetry.to_standard(marks);
    PartialHand renamed = part;
    for (int i = 0; i < part.count; i++) {
        u8 card = renaming(grid, part.card[i]);
        for (int j = 0; j < i; j++) {
            const u8 lower = std::min(renamed.card[j], card);
            card = std::max(renamed.card[j], card);
            renamed.card[j] = lower;
        }
        renamed.card[i] = card;
    }
    return renamed;
}

DistinctDeals::DistinctDeals(const PartRows& parts, Job& job) : space(parts.space) {
    require(!space->ordered, "deals are listed only where order does not count");
    u8 supply[256] = {};
    std::copy(space->supplies.begin(), space->supplies.end(), supply);
    const DealIndex index(parts.grid, supply, space->unlimited, parts.symmetry, {space->size});
    u64 orders = 1;
    for (int n = 2; n <= space->size && !space->unlimited; n++) orders *= u64(n);
    constexpr size_t RUN = 4096;
    entries.resize(index.size());
    job.run((entries.size() + RUN - 1) / RUN, [&](int worker, size_t run) {
        job.report(worker, double(run * RUN) / double(entries.size()));
        for (size_t i = run * RUN; i < std::min(entries.size(), (run + 1) * RUN); i++) {
            PartialHand hand = {space->all, space->size};
            index.cards(i, hand.card.data());
            std::sort(hand.card.begin(), hand.card.begin() + hand.count);
            entries[i] = {parts.standard(hand).card, index.ways(i) * orders};
        }
    });
    // In the order of the tables, so that a deal's parts are mostly in the cache from the last.
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
        return std::lexicographical_compare(a.hand.rbegin(), a.hand.rend(), b.hand.rbegin(),
                                            b.hand.rend());
    });
}

}  // namespace hr
