#include "sweep/standings.hpp"

#include "walk/boards.hpp"

namespace hr {
namespace {

// Adds the results of one pass to the rows of its sets of weights.
class Output {
public:
    Output(const Field& field, const Pass& pass, double* out)
        : hands_(field.hand_count()),
          hand_of_(field.hand_of.data()),
          root_{{pass.side[0].root, pass.side[1].root}},
          rows_{out + pass.side[0].set * 3 * hands_, out + pass.side[1].set * 3 * hands_} {}

    // The numbers have been multiplied by their root once.
    HR_INLINE void add(u32 entry, Two beaten, Two tied, Two lost) const {
        size_t place = hand_of_[entry];
        for (const Two number : {beaten * root_, tied * root_, lost * root_}) {
            rows_[0][place] += number.of[0];
            rows_[1][place] += number.of[1];
            place += hands_;
        }
    }

    // For a board that is whole, which needs no sums of its own.
    void sweep(BoardSweep& board, const Pass& pass) const {
        board.sweep.run(pass.amounts.get(), [out = *this](u32 entry, const Lanes& beaten,
                                                          const Lanes& tied, const Lanes& lost) {
            out.add(entry, both_layers(beaten) * out.root_, both_layers(tied) * out.root_,
                    both_layers(lost) * out.root_);
        });
    }

private:
    size_t hands_;
    const u32* hand_of_;
    Two root_;
    double* rows_[2];
};

// One thread's sums over its boards, for one pass.
class Tally {
public:
    explicit Tally(const Field& field) : sums_(field.entries.size()) {}

    void add(BoardSweep& board, const Pass& pass, double chance) {
        const Two by = {{chance * pass.side[0].root, chance * pass.side[1].root}};
        board.sweep.run(pass.amounts.get(),
                        [by, sums = sums_.data()](u32 entry, const Lanes& beaten, const Lanes& tied,
                                                  const Lanes& lost) {
                            Standing& its = sums[entry];
                            its.beaten = its.beaten + both_layers(beaten) * by;
                            its.tied = its.tied + both_layers(tied) * by;
                            its.lost = its.lost + both_layers(lost) * by;
                        });
    }

    // Starts again from none.
    void hand_over(const Output& out) {
        for (u32 entry = 0; entry < sums_.size(); entry++) {
            const Standing its = std::exchange(sums_[entry], Standing{});
            out.add(entry, its.beaten, its.tied, its.lost);
        }
    }

private:
    struct Standing {
        Two beaten, tied, lost;
    };

    std::vector<Standing> sums_;  // by entry
};

// One thread's share of the boards. Several passes may share the scoring and sorting of each.
struct Part {
    Part(const Deal& deal, const Field& mine, const Field& theirs) : board(deal, mine, theirs) {}

    BoardSweep board;
    std::vector<Tally> tallies;  // by pass
};

void sweep_one_board(const Deal& deal, const Field& mine, const Field& theirs, Layers& layers,
                     double* out, Job& job) {
    BoardSweep board(deal, mine, theirs);
    board.arrange(deal);
    // Rows are cleared just before they are added to, so that they are in the cache.
    double* cleared = out;
    for (Pass pass;;) {
        const bool has_pass = layers.next(pass);
        double* const end = out + layers.begun() * 3 * mine.hand_count();
        std::fill(std::exchange(cleared, end), end, 0.0);
        if (!has_pass) return;
        Output(mine, pass, out).sweep(board, pass);
        job.report(0, layers.done());
    }
}

void sweep_every_board(const Deal& deal, const Field& mine, const Field& theirs,
                       const Symmetry& symmetry, Layers& layers, double* out, Job& job) {
    const double chance = 1 / boards_beside_hands(deal);
    std::vector<std::optional<Part>> parts(parts_to_sweep(deal, mine, job));
    for (auto& part : parts) part.emplace(deal, mine, theirs);
    // As many passes at a time as stay in the second cache.
    std::vector<Pass> passes(mine.entries.size() > 2000 ? 1 : 4);
    for (double done = 0;; done = layers.done()) {
        size_t count = 0;
        while (count < passes.size() && layers.next(passes[count])) count++;
        if (!count) return;
        for (auto& part : parts)
            while (part->tallies.size() < count) part->tallies.emplace_back(mine);
        job.report(0, done);
        Job boards = job.part(0, done, layers.done() - done, job.threads);
        each_class_of_finish(deal, symmetry, parts.size(), boards,
                             [&](size_t index, const Deal& whole, double ways) {
                                 Part& part = *parts[index];
                                 part.board.arrange(whole);
                                 for (size_t i = 0; i < count; i++)
                                     part.tallies[i].add(part.board, passes[i], ways * chance);
                             });
        for (auto& part : parts)
            for (size_t i = 0; i < count; i++)
                part->tallies[i].hand_over(Output(mine, passes[i], out));
    }
}

// Keeps the swaps that change neither my field nor any set of weights.
Symmetry symmetry_of(const Deal& deal, const Field& mine, const Field& theirs,
                     const double* weights, size_t sets) {
    const CardGrid& grid = deal.deck().grid;
    Symmetry symmetry = symmetry_of_boards(deal);
    if (&mine != &theirs) symmetry = mine.hands->narrow(symmetry, grid, [](size_t) { return 1; });
    for (size_t set = 0; set < sets && symmetry.any(); set++) {
        const double* last = weights + (set + 1) * theirs.hand_count() - 1;
        symmetry = theirs.hands->narrow(symmetry, grid, [last](size_t i) { return *(last - i); });
    }
    return symmetry;
}

// Each board stood for its whole class, so each hand gets the mean of its own class.
void spread_over_classes(const Field& field, const CardGrid& grid, const Symmetry& symmetry,
                         double* out, size_t rows) {
    const size_t hands = field.hand_count();
    const std::vector<Renaming> renamings = symmetry.renamings();
    std::vector<bool> done(hands);
    std::vector<u32> members;
    for (u32 hand = 0; hand < hands; hand++) {
        if (done[hand]) continue;
        members.clear();
        for (const Renaming& renaming : renamings) {
            const u32 member = field.find(grid, field.cards(hand), renaming);
            if (!done[member]) members.push_back(member);
            done[member] = true;
        }
        for (double* row = out; row != out + rows * hands; row += hands) {
            double mean = 0;
            for (const u32 member : members) mean += row[member] / double(members.size());
            for (const u32 member : members) row[member] = mean;
        }
    }
}

// A hand has the sum over its entries, of which there is one for each choice of copies.
void divide_by_copies(const Field& field, const Deal& deal, double* out, size_t rows) {
    const size_t hands = field.hand_count();
    for (u32 hand = 0; hand < hands; hand++) {
        const double choices = ways_to_deal(field.cards(hand), field.size, deal.left, false);
        for (size_t row = 0; row < rows && choices > 1; row++) out[row * hands + hand] /= choices;
    }
}

}  // namespace

BoardSweep::BoardSweep(const Deal& deal, const Field& my_field, const Field& their_field)
    : mine(my_field, *deal.high),
      theirs(&my_field == &their_field ? std::nullopt
                                       : std::make_optional<Ladder>(their_field, *deal.high)),
      sweep(mine, theirs ? *theirs : mine) {
    require(deal.seats == 2 && !deal.low && !deal.ordered, "this deal cannot be swept");
}

void BoardSweep::arrange(const Deal& deal) {
    mine.arrange(deal, 0);
    if (theirs) theirs->arrange(deal, 1);
}

size_t parts_to_sweep(const Deal& deal, const Field& field, const Job& job) {
    if (job.threads == 1 || deal.shown == deal.board) return 1;
    const double hands = ways_to_finish(deal, deal.shown) * double(field.entries.size());
    return hands > 200'000 ? size_t(job.threads) : 1;
}

Symmetry symmetry_of_boards(const Deal& deal) {
    return deal.board - deal.shown < 2 ? Symmetry() : deal.symmetry(Deal::Wilds::BY_CARD);
}

double boards_beside_hands(const Deal& deal) {
    const int to_come = deal.board - deal.shown;
    if (!to_come) return 1;
    const double left = double(deal.stock().size());
    if (deal.deck().unlimited) return std::pow(left, to_come);
    return combinations(left - (deal.to_come() - to_come), to_come);
}

void find_standings(const Deal& deal, const Field& mine, const Field& theirs, const double* weights,
                    size_t sets, double* out, Job& job) {
    const Symmetry symmetry = symmetry_of(deal, mine, theirs, weights, sets);
    Layers layers(theirs, weights, sets);
    if (deal.shown == deal.board) {
        sweep_one_board(deal, mine, theirs, layers, out, job);
    } else {
        std::fill_n(out, sets * 3 * mine.hand_count(), 0.0);
        sweep_every_board(deal, mine, theirs, symmetry, layers, out, job);
    }
    if (symmetry.any()) spread_over_classes(mine, deal.deck().grid, symmetry, out, 3 * sets);
    if (!mine.single && !mine.unlimited) divide_by_copies(mine, deal, out, 3 * sets);
}

}  // namespace hr
