// Two ranges against each other, from the standings of each hand against the other range.
#include "equity/equity.hpp"
#include "equity/weighted.hpp"
#include "sweep/standings.hpp"
#include "walk/pick.hpp"

namespace hr {
namespace {

void check_seats(const Contest& contest) {
    require(contest.deal.seats == 2 && contest.ranges[0] && contest.ranges[1] &&
                contest.other_boards.empty(),
            "a sweep needs two ranges and one board");
}

// The ways to deal a hand of each range together. It is a sweep in which all weights are 1.
double count_pairs(const Deal& deal, const Field* const* field,
                   const std::vector<double>* weights) {
    const auto ways = [&](int seat, size_t entry) {
        return weights[seat][field[seat]->hand_of[entry]] > 0 ? field[seat]->orders(entry) : 0;
    };
    std::vector<Lanes> amounts(field[1]->entries.size());
    for (size_t entry = 0; entry < amounts.size(); entry++) amounts[entry].of[0] = ways(1, entry);
    Deal no_board = deal;
    no_board.shown = -1;  // so that nothing is scored, and all hands tie
    BoardSweep board(deal, *field[0], *field[1]);
    board.arrange(no_board);
    double pairs = 0;
    board.sweep.run(amounts.data(), [&](u32 entry, const Lanes&, const Lanes& tied, const Lanes&) {
        pairs += ways(0, entry) * tied.of[0];
    });
    return pairs;
}

// Weighs one seat's standings by its range.
SeatSums add_up(const Deal& deal, const Field& field, const std::vector<double>& weights,
                const double* standings, ByHand& by_hand) {
    const size_t hands = field.hand_count();
    Weighted<SeatSums> all;
    for (u32 hand = u32(hands); hand--;) {
        const SeatSums its = SeatSums::heads_up(standings[hand], standings[hands + hand],
                                                standings[2 * hands + hand]);
        if (weights[hand] == 0 || its.deals == 0) continue;
        const double ways = ways_to_deal(field.cards(hand), field.size, deal.left, field.unlimited);
        const double met = its.deals;
        const SeatSums chances =
            SeatSums::heads_up(its.win / met, its.tie / met, standings[2 * hands + hand] / met);
        all.add(chances, Weight{} * weights[hand] * (met * ways));
        by_hand.add(field.cards(hand), field.size, its.equity / met);
    }
    return all.sums;
}

}  // namespace

double boards_to_sweep(const Contest& contest) {
    check_seats(contest);
    const Deal& deal = contest.deal;
    if (deal.shown == deal.board) return 1;
    Symmetry symmetry = symmetry_of_boards(deal);
    for (const auto& range : contest.ranges) symmetry = range->narrow(symmetry, deal.deck().grid);
    return Pick(deal.deck(), deal.left, deal.board - deal.shown).visits(SuitThresholds{}, symmetry);
}

Shares solve_by_sweep(const Contest& contest, Job& job) {
    check_seats(contest);
    const Deal& deal = contest.deal;
    const SeatHands& ranges = contest.ranges;
    // With no known cards the seats score alike, and one field of both ranges serves them at once.
    const bool shared = !deal.held[0] && !deal.held[1];
    const Field first(deal.deck(), shared ? std::make_shared<Hands>(
                                                ranges[0]->joined(*ranges[1], Hands::Join::HIGHER))
                                          : ranges[0]);
    const std::optional<Field> second =
        shared ? std::nullopt : std::make_optional<Field>(deal.deck(), ranges[1]);
    const Field* field[] = {&first, shared ? &first : &*second};
    const std::vector<double> weights[] = {field[0]->weights_in(*ranges[0]),
                                           field[1]->weights_in(*ranges[1])};

    // Seat 1's own standings are needed only for its equity by hand.
    const size_t second_starts = 3 * first.hand_count();
    std::vector<double> standings(second_starts + 3 * field[1]->hand_count());
    std::vector<double> faced = weights[1];
    if (shared) faced.insert(faced.end(), weights[0].begin(), weights[0].end());
    find_standings(deal, first, *field[1], faced.data(), shared ? 2 : 1, standings.data(), job);
    if (!shared && !deal.held[1]) {
        Deal swapped = deal;
        swapped.swap_seats(0, 1);
        find_standings(swapped, *field[1], first, weights[0].data(), 1, &standings[second_starts],
                       job);
    }

    Shares shares(2);
    const SeatSums sums = shares.seats[0] =
        add_up(deal, first, weights[0], standings.data(), shares.by_hand[0]);
    shares.seats[1] =
        add_up(deal, *field[1], weights[1], &standings[second_starts], shares.by_hand[1]);
    if (deal.held[1])
        shares.seats[1] =
            SeatSums::heads_up(std::max(0.0, sums.deals - sums.win - sums.tie), sums.tie, sums.win);
    shares.deals = count_pairs(deal, field, weights) * boards_beside_hands(deal);
    return shares;
}

}  // namespace hr
