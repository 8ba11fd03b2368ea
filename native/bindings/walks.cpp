#include "bindings/held_deal.hpp"
#include "bindings/support.hpp"
#include "walk/census.hpp"
#include "walk/extreme.hpp"

namespace hr {
namespace {

auto counts_of(const Counts& counts) { return std::make_pair(counts.by_band, counts.distinct); }

}  // namespace

void bind_walks(nb::module_& module) {
    nb::class_<HeldDeal>(module, "Deal")
        .def(
            "__init__",
            [](HeldDeal* self, std::shared_ptr<const Scorer> high,
               std::shared_ptr<const Scorer> low, const std::vector<nb::bytes>& hands,
               const nb::bytes& board, const nb::bytes& dead) {
                new (self) HeldDeal(Scorers(std::move(high), std::move(low)), cards_of(hands),
                                    bytes_of(board), bytes_of(dead));
            },
            "high"_a, "low"_a.none(), "hands"_a, "board"_a, "dead"_a)
        .def("work",
             [](const HeldDeal& self, bool ordered) { return Walker(self.deal, ordered).work(); })
        .def(
            "count_by_classes",
            [](const HeldDeal& self, const std::vector<Score>& bands, bool ordered, int threads,
               nb::handle progress) {
                return counts_of(without_gil(threads, progress, [&](Job& job) {
                    return count_by_classes(self.deal, bands, ordered, job);
                }));
            },
            "bands"_a, "ordered"_a, "threads"_a, "progress"_a.none())
        .def(
            "count_by_dealing",
            [](const HeldDeal& self, const std::vector<Score>& bands, int threads,
               nb::handle progress) {
                return counts_of(without_gil(threads, progress, [&](Job& job) {
                    return count_by_dealing(self.deal, bands, job);
                }));
            },
            "bands"_a, "threads"_a, "progress"_a.none())
        .def(
            "extreme",
            [](const HeldDeal& self, bool highest, Score order_from, Score order_to,
               nb::handle progress) {
                const Extreme best = without_gil(1, progress, [&](Job& job) {
                    return find_extreme(self.deal, highest, order_from, order_to, job);
                });
                return std::make_pair(best.score, nb::bytes(best.own.data(), best.own.size()));
            },
            "highest"_a, "order_from"_a, "order_to"_a, "progress"_a.none());
}

}  // namespace hr
