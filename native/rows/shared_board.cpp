#include "rows/shared_board.hpp"

#include "walk/boards.hpp"

namespace hr {
namespace {

constexpr u32 UNWANTED = ~u32(0);

}  // namespace

// One thread's sums over its boards.
struct SharedBoard::Tally {
    struct Strength {
        double won;
        double met;
    };

    Tally(const Deal& deal, const Field& field, size_t count)
        : board(deal, field, field), by_entry(field.entries.size()), sums(count) {}

    void find_strengths(const Deal& deal, const std::vector<Pass>& passes) {
        board.arrange(deal);
        std::fill(by_entry.begin(), by_entry.end(), Strength{});
        for (const Pass& pass : passes) {
            // No weight of a range is above 1, so these cannot overflow.
            const Two root = {{pass.side[0].root, pass.side[1].root}};
            board.sweep.run(pass.amounts.get(), [scale = root * root, to = by_entry.data()](
                                                    u32 entry, const Lanes& beaten,
                                                    const Lanes& tied, const Lanes& lost) {
                const Two halves = both_layers(beaten + beaten + tied) * scale;
                const Two met = both_layers(beaten + tied + lost) * scale;
                to[entry].won += (halves.of[0] + halves.of[1]) / 2;
                to[entry].met += met.of[0] + met.of[1];
            });
        }
    }

    BoardSweep board;
    std::vector<Strength> by_entry;  // on the board in hand
    std::vector<double> sums;        // those of the reading, for each class of hands that is wanted
};

SharedBoard::SharedBoard(const RowQuestion& question, Job& job)
    : field(question.scorers.high->deck(),
            Hands::every(question.scorers.high->deck(), question.scorers.high->own, job)),
      reading_(question.reading) {
    const std::vector<double> weights =
        field.weights_in(question.range ? *question.range : *field.hands);
    Layers layers(field, weights.data(), 1);
    for (Pass pass; layers.next(pass);) passes_.push_back(std::move(pass));
}

// A board stands for its whole class, so all the hands of a class must add to the same sums.
void SharedBoard::solve(const Deal& deal, const Symmetry& symmetry, const std::vector<u32>& hands,
                        Job& job, const std::function<void(size_t, const double*)>& take) const {
    const size_t width = reading_.results() + 1;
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
    std::vector<std::pair<u32, u32>> wanted;  // entries, and their classes
    for (u32 entry = 0; entry < field.entries.size(); entry++)
        if (const u32 its = class_of[field.hand_of[entry]]; its != UNWANTED)
            wanted.emplace_back(entry, its);

    std::vector<std::optional<Tally>> tallies(parts_to_sweep(deal, field, job));
    for (auto& tally : tallies) tally.emplace(deal, field, classes * width);
    each_class_of_finish(deal, symmetry, tallies.size(), job,
                         [&](size_t part, const Deal& whole, double ways) {
                             Tally& tally = *tallies[part];
                             tally.find_strengths(whole, passes_);
                             const Reading reading = reading_;
                             for (const auto& [entry, its] : wanted)
                                 reading.add(&tally.sums[its * width], ways,
                                             tally.by_entry[entry].won, tally.by_entry[entry].met);
                         });

    std::vector<double>& sums = tallies[0]->sums;
    for (size_t part = 1; part < tallies.size(); part++)
        for (size_t i = 0; i < sums.size(); i++) sums[i] += tallies[part]->sums[i];
    std::vector<double> results(width);
    for (size_t i = 0; i < hands.size(); i++) {
        reading_.finish(&sums[class_of[hands[i]] * width], results.data());
        take(i, results.data());
    }
}

}  // namespace hr
