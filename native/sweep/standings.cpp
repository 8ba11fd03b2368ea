#include "sweep/standings.hpp"

#include "walk/boards.hpp"

namespace hr {
namespace {

// One thread's sums over its boards, for one pass.
struct Tally {
    struct Standing {
        Two beaten, tied, lost;
    };

    Tally(const Deal& deal, const Field& mine, const Field& theirs)
        : board(deal, mine, theirs), sums(mine.entries.size()) {}

    void add(const Pass& pass, double ways) {
        board.sweep.run(pass.amounts.get(), [ways, sums = sums.data()](u32 entry, Lanes beaten,
                                                                       Lanes tied, Lanes lost) {
            const Standing before = sums[entry];
            sums[entry] = {before.beaten + beaten.joined() * ways,
                           before.tied + tied.joined() * ways, before.lost + lost.joined() * ways};
        });
    }

    // Adds the sums to `out`, each times `share`, and starts again from none.
    void hand_over(const Pass& pass, double share, double* out) {
        const Field& field = board.mine.field;
        const size_t hands = field.hand_count();
        for (int side = 0; side < pass.sides; side++) {
            const double root = pass.side[side].root;
            const double first = share * root;
            double* rows = out + pass.side[side].set * 3 * hands;
            for (size_t entry = 0; entry < sums.size(); entry++) {
                const Standing& its = sums[entry];
                double* column = rows + field.hand_of[entry];
                column[0] += its.beaten.of[side] * first * root;
                column[hands] += its.tied.of[side] * first * root;
                column[2 * hands] += its.lost.of[side] * first * root;
            }
        }
        std::memset(static_cast<void*>(sums.data()), 0, sums.size() * sizeof(Standing));
    }

    BoardSweep board;
    std::vector<Standing> sums;  // by entry
};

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
    const CardGrid& grid = deal.deck().grid;
    Symmetry symmetry = symmetry_of_boards(deal);
    if (&mine != &theirs) symmetry = mine.hands->narrow(symmetry, grid, [](size_t) { return 1; });
    for (size_t set = 0; set < sets && symmetry.any(); set++) {
        const double* last = weights + (set + 1) * theirs.hand_count() - 1;
        symmetry = theirs.hands->narrow(symmetry, grid, [last](size_t i) { return *(last - i); });
    }
    std::fill_n(out, sets * 3 * mine.hand_count(), 0.0);
    std::vector<std::optional<Tally>> tallies(parts_to_sweep(deal, mine, job));
    for (auto& tally : tallies) tally.emplace(deal, mine, theirs);
    const bool one_board = deal.shown == deal.board;
    if (one_board) tallies[0]->board.arrange(deal);
    const double share = 1 / boards_beside_hands(deal);
    Layers layers(theirs, weights, sets);
    for (Pass pass; layers.next(pass);) {
        const double before = double(pass.side[0].set) / double(sets);
        job.report(0, before);
        Job boards =
            job.part(0, before, double(std::min<size_t>(2, sets)) / double(sets), job.threads);
        each_class_of_finish(deal, symmetry, tallies.size(), boards,
                             [&](size_t part, const Deal& whole, double ways) {
                                 if (!one_board) tallies[part]->board.arrange(whole);
                                 tallies[part]->add(pass, ways);
                             });
        for (auto& tally : tallies) tally->hand_over(pass, share, out);
    }
    if (symmetry.any()) spread_over_classes(mine, grid, symmetry, out, 3 * sets);
    if (!mine.single && !mine.unlimited) divide_by_copies(mine, deal, out, 3 * sets);
}

}  // namespace hr
