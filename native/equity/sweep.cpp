// Two ranges against each other, in time linear in their sizes for each board.
#include <limits>
#include <map>

#include "equity/sweeper.hpp"

namespace hr {
namespace {

using sweep::Both;
using sweep::Field;
using sweep::Sweeper;

// Over all boards, the weight of either range that a combination beats, and beats or ties.
struct Beaten {
    Both below;
    Both up_to;
};

bool can_sweep(const Contest& contest) {
    const Deal& deal = contest.deal;
    // The walker pools wild cards by face, which a range's own wild cards would see through.
    const bool plain_cards =
        deal.deck().single && deal.deck().wild_supply <= 1 && deal.deck().suits > 1;
    return deal.seats == 2 && deal.own == 2 && contest.ranges[0] && contest.ranges[1] &&
           plain_cards && !deal.low && !contest.ordered();
}

double work_of(const Field& field) {
    const Deal& deal = field.boards;
    const double boards = deal.shown == deal.board
                              ? 1
                              : Draw(deal.deck(), deal.left, deal.board - deal.shown)
                                    .visits(SuitThresholds{}, field.twins);
    return 1e5 + boards * (500 + double(field.size()) * (4 + deal.high->cost()));
}

// For each combination, how much of either range can be dealt beside it.
std::vector<Both> compatible(const Field& field, const std::vector<Both>& amount) {
    Both total;
    Both with_card[256];
    for (size_t i = 0; i < field.size(); i++) {
        total = total + amount[i];
        for (const u8 card : {field.first[i], field.second[i]})
            with_card[card] = with_card[card] + amount[i];
    }
    std::vector<Both> beside;
    for (size_t i = 0; i < field.size(); i++)
        beside.push_back(total - with_card[field.first[i]] - with_card[field.second[i]] +
                         amount[i]);
    return beside;
}

// A board stood for its renamings, so each combination gets the mean of its own.
std::vector<Beaten> mean_beaten(const Field& field, PerWorker<Sweeper>& sweepers,
                                double boards_beside_one) {
    struct Orbit {
        Beaten sum;
        int members = 0;
    };
    std::map<u32, Orbit> orbits;
    std::vector<const Orbit*> orbit_of;
    for (size_t i = 0; i < field.size(); i++) {
        Orbit& orbit = orbits[field.twins.any ? field.orbit(i) : u32(i)];
        orbit_of.push_back(&orbit);
        orbit.members++;
        Beaten& sum = orbit.sum;
        sum.up_to = sum.up_to + field.weight[i] * boards_beside_one;
        sweepers.each([&](const Sweeper& sweeper) {
            sum.below = sum.below + sweeper.beaten[i].part[0];
            sum.up_to = sum.up_to + sweeper.beaten[i].part[1];
        });
    }
    std::vector<Beaten> means;
    for (const Orbit* orbit : orbit_of)
        means.push_back({orbit->sum.below / orbit->members, orbit->sum.up_to / orbit->members});
    return means;
}

// `boards` is how many can be dealt beside any two combinations.
Shares shares_of(const Field& field, const std::vector<Beaten>& beaten, double boards) {
    const std::vector<Both> weights = compatible(field, field.weight);
    const std::vector<Both> counts = compatible(field, field.count);
    Shares shares(2);
    for (int seat = 0; seat < 2; seat++)
        for (size_t i = 0; i < field.size(); i++) {
            const double mine = field.weight[i].of(seat);
            if (mine == 0 || counts[i].of(!seat) == 0) continue;
            const double faced = weights[i].of(!seat) * boards;
            const double won = std::max(0.0, std::min(faced, beaten[i].below.of(!seat)));
            const double tied = std::max(0.0, std::min(faced, beaten[i].up_to.of(!seat)) - won);
            SeatSums& to = shares.seats[seat];
            to.win += mine * won;
            to.tie += mine * tied;
            to.equity += mine * (won + tied / 2);
            to.high = to.equity;
            const u8 hand[] = {field.first[i], field.second[i]};
            if (faced > 0) shares.by_hand[seat].add(hand, 2, (won + tied / 2) / faced);
            if (seat) continue;
            shares.weight += mine * faced;
            shares.deals += counts[i].b * boards;
        }
    return shares;
}

}  // namespace

double sweep_work(const Contest& contest) {
    return can_sweep(contest) ? work_of(Field(contest)) : std::numeric_limits<double>::infinity();
}

Shares solve_by_sweep(const Contest& contest, Job& job) {
    require(can_sweep(contest), "these ranges cannot be swept");
    const Field field(contest);
    PerWorker<Sweeper> sweepers(job);
    const int parts = work_of(field) > WORTH_SHARING ? job.threads : 1;
    job.run(size_t(parts), [&](int worker, size_t part) {
        Walker walker(field.boards, false);
        walker.draw_single_boards();
        walker.walk(sweepers.get(worker, field), {&job, worker, int(part), parts}, field.twins);
    });

    const size_t left = contest.deal.stock().size();
    const int to_come = contest.deal.board - contest.deal.shown;
    const std::vector<Beaten> beaten =
        mean_beaten(field, sweepers, double(binomial(left - 2, to_come)));
    return shares_of(field, beaten, double(binomial(left - 4, to_come)));
}

}  // namespace hr
