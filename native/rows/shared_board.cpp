#include "rows/shared_board.hpp"

#include "walk/boards.hpp"

namespace hr {
namespace {

constexpr u32 UNWANTED = ~u32(0);
using Wanted = std::vector<std::pair<u32, u32>>;  // entries, and their classes

}  // namespace

// One thread's sums over its boards.
struct SharedBoard::Tally {
    Tally(const Deal& deal, const Field& field, size_t count)
        : board(deal, field, field), by_entry(field.entries.size()), sums(count) {}

    void add_board(const Deal& deal, const std::vector<Pass>& passes, double ways) {
        board.arrange(deal);
        for (const Pass& pass : passes) {
            // No weight of a range is above 1, so these cannot overflow.
            const Two root = {{pass.side[0].root, pass.side[1].root}};
            const Two scale = root * root * Two{{ways, ways}};
            board.sweep.run(pass.amounts.get(), [scale, to = by_entry.data()](
                                                    u32 entry, const Lanes& beaten,
                                                    const Lanes& tied, const Lanes& lost) {
                const Lanes not_lost = beaten + tied;
                const Two halves = both_layers(beaten + not_lost) * scale;
                const Two met = both_layers(not_lost + lost) * scale;
                to[entry] =
                    to[entry] + (Two{{halves.of[0], met.of[0]}} + Two{{halves.of[1], met.of[1]}});
            });
        }
    }

    // Hands the boards added so far to the summary, as one.
    void hand_over(const Summary summary, const Wanted& wanted, double ways) {
        const size_t classes = sums.size() / summary.sums();
        for (const auto& [entry, its_class] : wanted) {
            const Two found = std::exchange(by_entry[entry], Two{});
            summary.add(&sums[its_class], classes, ways, found.of[0] / 2, found.of[1]);
        }
    }

    BoardSweep board;
    std::vector<Two> by_entry;  // the halves of pots won, and the weight met
    // By the summary's sum, and then by class of hands: neighbours mostly fall in the same bin.
    std::vector<double> sums;
};

SharedBoard::SharedBoard(const RowQuestion& question, Job& job)
    : field(question.scorers.high->deck(),
            Hands::every(question.scorers.high->deck(), question.scorers.high->own, job)),
      summary_(question.summary) {
    const std::vector<double> weights =
        field.weights_in(question.range ? *question.range : *field.hands);
    Layers layers(field, weights.data(), 1);
    for (Pass pass; layers.next(pass);) passes_.push_back(std::move(pass));
}

// A board stands for its whole class, so all the hands of a class must add to the same sums.
void SharedBoard::solve(const Deal& deal, const Symmetry& symmetry, const std::vector<u32>& hands,
                        Job& job, const std::function<void(size_t, const double*)>& take) const {
    const std::vector<Renaming> renamings = symmetry.renamings();
    std::vector<u32> class_of(field.hand_count(), UNWANTED);
    u32 classes = 0;
    for (const u32 hand : hands) {
        if (class_of[hand] != UNWANTED) continue;
        class_of[hand] = classes;
        for (size_t i = 1; i < renamings.size(); i++)
            class_of[field.find(deal.deck().grid, field.cards(hand), renamings[i])] = classes;
        classes++;
    }
    Wanted wanted;
    for (u32 entry = 0; entry < field.entries.size(); entry++)
        if (const u32 its = class_of[field.hand_of[entry]]; its != UNWANTED)
            wanted.emplace_back(entry, its);

    std::vector<std::optional<Tally>> tallies(parts_to_sweep(deal, field, job));
    for (auto& tally : tallies) tally.emplace(deal, field, classes * summary_.sums());
    // An equity is a plain sum over the boards, so it need be read only at the end.
    const bool at_the_end = summary_.is_equity();
    const auto add_board = [&](size_t part, const Deal& whole, double ways) {
        tallies[part]->add_board(whole, passes_, at_the_end ? ways : 1);
        if (!at_the_end) tallies[part]->hand_over(summary_, wanted, ways);
    };
    each_class_of_finish(deal, symmetry, tallies.size(), job, add_board);
    for (auto& tally : tallies) tally->hand_over(summary_, wanted, 1);

    std::vector<double>& sums = tallies[0]->sums;
    for (size_t part = 1; part < tallies.size(); part++)
        for (size_t i = 0; i < sums.size(); i++) sums[i] += tallies[part]->sums[i];
    std::vector<double> results(summary_.results());
    for (size_t i = 0; i < hands.size(); i++) {
        summary_.finish(&sums[class_of[hands[i]]], classes, results.data());
        take(i, results.data());
    }
}

}  // namespace hr
