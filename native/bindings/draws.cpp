#include "bindings/support.hpp"
#include "draws/totals.hpp"
#include "score/scorer.hpp"

namespace hr {
namespace {

using SharedSpace = std::shared_ptr<const DrawSpace>;

nb::bytes as_bytes(const std::vector<u8>& data) { return nb::bytes(data.data(), data.size()); }

// A card with no suit has NO_CARD among the `suits`.
CardGrid grid_of(const std::vector<u8>& ranks, const std::vector<u8>& suits,
                 const Symmetry& symmetry) {
    CardGrid grid;
    for (size_t card = 0; card < ranks.size(); card++) {
        require(ranks[card] <= MAX_RANKS && (suits[card] < MAX_SUITS || suits[card] == NO_CARD),
                "bad face");
        grid.add(u8(card), ranks[card], std::min(suits[card], NO_SUIT));
    }
    for (const auto& of_rank : grid.card)
        for (int suit = 0; suit < MAX_SUITS; suit++)
            require((of_rank[suit] == NO_CARD) == (of_rank[symmetry.first(suit)] == NO_CARD),
                    "unlike suits");
    return grid;
}

// The same hold, by the positions that its cards were given in.
Keep as_given(Keep keep, const DrawHand& position) {
    Keep given = 0;
    for (int i = 0; keep >> i; i++) given |= (keep >> i & 1) << position[i];
    return given;
}

// Of holds that differ only in which copy of a card they keep, one keeps the last copies.
bool repeats_another(const DrawSpace& space, const DrawHand& hand, Keep keep) {
    for (int i = 1; i < space.size && !space.ordered; i++)
        if (hand[i - 1] == hand[i] && (keep >> (i - 1) & 3) == 1) return true;
    return false;
}

auto each_hold(const DrawTotals& totals, const nb::bytes& cards, const nb::bytes& dead_cards) {
    const DrawSpace& space = totals.space();
    const std::vector<u8> row = bytes_of(cards);
    require(row.size() == size_t(space.size), "wrong number of cards");
    DrawHand hand = {};
    const DrawHand position = space.arrange(row.data(), hand);
    std::vector<u8> dead = bytes_of(dead_cards);
    std::vector<int> left(space.supplies.begin(), space.supplies.end());
    for (int i = 0; i < space.size; i++) left[hand[i]]--;
    for (u8& card : dead) {
        card = space.card_of(card);
        require(--left[card] >= 0 || space.unlimited, "the deck lacks a dead card");
    }
    std::vector<Keep> keeps;
    std::vector<u8> sums;
    without_gil(1, nb::none(), [&](Job& job) {
        std::vector<Term> terms;
        for (const Keep keep : space.holds()) {
            job.report_again();
            if (repeats_another(space, hand, keep)) continue;
            keeps.push_back(as_given(keep, position));
            draws_to_hold(space, hand, keep, dead, terms);
            totals.append_sum(terms, sums);
        }
    });
    return std::make_pair(keeps, as_bytes(sums));
}

void best_holds(const DrawTotals& worth, nb::handle cards, nb::handle kept, int threads,
                nb::handle progress) {
    const Buffer from(cards), to(kept, Buffer::OUTPUT);
    const DrawSpace& space = worth.space();
    const size_t size = size_t(space.size);
    const size_t rows = from.size() / size;
    require(from.size() == rows * size && to.size() == from.size(), "a flag is needed a card");
    constexpr size_t RUN = 512;
    without_gil(threads, progress, [&](Job& job) {
        job.run((rows + RUN - 1) / RUN, [&](int worker, size_t run) {
            job.report(worker, double(run * RUN) / double(rows));
            DrawScratch scratch(space);
            for (size_t row = run * RUN; row < std::min(rows, (run + 1) * RUN); row++) {
                // A copy, because another thread may write to the caller's array.
                DrawHand numbers = {};
                std::copy_n(from.data() + row * size, size, numbers.begin());
                DrawHand hand = {};
                const DrawHand position = space.arrange(numbers.data(), hand);
                const Keep best = worth.best_hold(hand, scratch);
                for (size_t i = 0; i < size; i++)
                    to.data()[row * size + position[i]] = best >> i & 1;
            }
        });
    });
}

void bind_totals(nb::module_& module) {
    module.attr("DRAW_WIDTHS") =
        std::vector<size_t>(std::begin(DrawTotals::WIDTHS), std::end(DrawTotals::WIDTHS));
    nb::class_<DrawTotals>(module, "DrawTotals")
        .def("each_hold", each_hold)
        .def("best_holds", best_holds)
        .def("one_draw_earlier",
             [](const DrawTotals& self, const DrawTotals& worth, int threads, nb::handle progress) {
                 return without_gil(threads, progress,
                                    [&](Job& job) { return self.one_draw_earlier(worth, job); });
             })
        .def("over_deals", [](const DrawTotals& self, const DistinctDeals& deals,
                              const DrawTotals& worth, int threads, nb::handle progress) {
            return as_bytes(without_gil(
                threads, progress, [&](Job& job) { return self.over_deals(deals, worth, job); }));
        });
}

}  // namespace

void bind_draws(nb::module_& module) {
    nb::class_<DistinctDeals>(module, "DistinctDeals");
    bind_totals(module);

    nb::class_<HandOutcomes>(module, "HandOutcomes")
        .def("ways", [](const HandOutcomes& self, nb::handle progress) {
            return without_gil(1, progress, [&](Job& job) { return self.ways(job); });
        });

    nb::class_<PartRows>(module, "PartRows")
        .def("distinct_deals",
             [](const PartRows& self, int threads, nb::handle progress) {
                 return without_gil(threads, progress,
                                    [&](Job& job) { return DistinctDeals(self, job); });
             })
        .def("totals", [](std::shared_ptr<const PartRows> self,
                          std::shared_ptr<const HandOutcomes> outcomes, const nb::bytes& rows,
                          size_t columns, size_t width, int threads, nb::handle progress) {
            const std::vector<u8> numbers = bytes_of(rows);
            return without_gil(threads, progress, [&](Job& job) {
                return DrawTotals::make(self, outcomes, numbers, columns, width, job);
            });
        });

    nb::class_<DrawSpace>(module, "DrawSpace")
        .def("__init__",
             [](DrawSpace* self, const nb::bytes& numbers, const nb::bytes& supplies, int size,
                bool unlimited, bool ordered) {
                 new (self)
                     DrawSpace(bytes_of(numbers), bytes_of(supplies), size, unlimited, ordered);
             })
        .def("outcomes",
             [](SharedSpace self, const Scorer& scorer, nb::handle of_score, int threads,
                nb::handle progress) {
                 const std::vector<u32> outcome = Buffer(of_score).copy<u32>();
                 return without_gil(threads, progress, [&](Job& job) {
                     return score_hands(self, scorer, outcome, job);
                 });
             })
        .def("part_rows",
             [](SharedSpace self, const std::vector<u8>& ranks, const std::vector<u8>& suits,
                const std::vector<u8>& labels, int threads, nb::handle progress) {
                 require(ranks.size() == self->numbers.size() && suits.size() == ranks.size(),
                         "a face is needed for each card");
                 require(labels.size() <= MAX_SUITS, "too many suits");
                 const Symmetry symmetry(labels.data(), int(labels.size()));
                 const CardGrid grid = grid_of(ranks, suits, symmetry);
                 return without_gil(threads, progress,
                                    [&](Job& job) { return PartRows(self, grid, symmetry, job); });
             });
}

}  // namespace hr
