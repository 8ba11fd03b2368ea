// Exact equity, one matchup of the ranges at a time.
#include <limits>

#include "equity/equity.hpp"
#include "equity/solved_deals.hpp"
#include "equity/weighted.hpp"
#include "walk/boards.hpp"
#include "walk/walker.hpp"

namespace hr {

Contest::Contest(const Deal& start, SeatHands hands, std::vector<Cards> boards)
    : deal(start), ranges(std::move(hands)), other_boards(std::move(boards)) {
    require(ranges.size() == size_t(deal.seats), "a range, or none, is needed for each seat");
    require(other_boards.size() < MAX_BOARDS, "too many boards");
    size_t to_come = size_t(deal.to_come());
    for (const Cards& board : other_boards) {
        require(board.size() <= size_t(deal.board), "board too large");
        require(deal.deck().supplies(board.data(), int(board.size())), "no such board");
        to_come += size_t(deal.board) - board.size();
    }
    require(other_boards.empty() || deal.deck().unlimited || to_come <= deal.stock().size(),
            "too few cards left");
    for (int seat = 0; seat < deal.seats; seat++) {
        if (!ranges[seat]) continue;
        const Hands& range = *ranges[seat];
        require(deal.held[seat] + range.size() <= deal.own && range.count(),
                "the range does not fit");
        for (size_t i = 0; i < range.count(); i++)
            require(ways_to_deal(range[i], range.size(), deal.left, deal.deck().unlimited) > 0,
                    "a hand is not in the deck");
    }
}

namespace {

// Below this much work, solving a matchup again is quicker than remembering it.
constexpr double WORTH_REMEMBERING = 2000;

struct Matchup {
    u32 hand[MAX_PLAYERS] = {};  // of each seat's range
    double ways = 1;             // to deal those hands
    Weight weight;
};

// Deals every matchup in turn.
class MatchupDealer {
public:
    explicit MatchupDealer(const Contest& contest) : deal(contest.deal), contest_(contest) {}

    Deal deal;
    Matchup matchup;
    double done = 0;  // the fraction of the matchups that come before this one

    // Calls visit() for each. It also calls step() for every hand that it tries, since millions may
    // collide between two matchups. Either returns false to stop, and then so does this.
    template <class Visit, class Step>
    bool each(Visit&& visit, Step&& step) {
        return deal_from(0, 1, visit, step);
    }

    // Equal for matchups that differ only by suits.
    u64 key() const {
        SuitMarks marks = deal.marks(Deal::Wilds::BY_PILE);
        int place = Deal::FIRST_SPARE_PLACE;
        for (const Cards& board : contest_.other_boards)
            for (const u8 card : board) marks.add(deal.deck().grid, &card, 1, place++);
        return deal.rules_allow.key(marks);
    }

private:
    // `span` is the fraction of all matchups that share the hands of the earlier seats.
    template <class Visit, class Step>
    bool deal_from(int seat, double span, Visit& visit, Step& step) {
        while (seat < deal.seats && !contest_.ranges[seat]) seat++;
        if (seat == deal.seats) return visit();
        const Hands& range = *contest_.ranges[seat];
        const int size = range.size();
        const bool ordered = deal.ordered;
        u8* const cards = deal.row[seat] + deal.held[seat];
        const double ways_before = matchup.ways;
        const Weight weight_before = matchup.weight;
        const double done_before = done;
        span /= double(range.count());
        deal.held[seat] += size;
        for (u32 i = 0; i < range.count(); i++) {
            done = done_before + span * i;
            if (!step()) return false;
            const double ways = ways_to_deal(range[i], size, deal.left, deal.deck().unlimited);
            if (ways == 0) continue;
            matchup.hand[seat] = i;
            for (int c = 0; c < size; c++) deal.take(cards[c] = range[i][c]);
            // Where ties go by position, each different order of the cards is as likely.
            const double orders = ordered ? ways_to_deal(cards, size, deal.deck().supply, true) : 1;
            for (double order = 1;; order++) {
                matchup.ways = ways_before * ways / orders;
                matchup.weight =
                    range.even() ? weight_before : weight_before * range.relative_weight(i);
                if (!deal_from(seat + 1, span / orders, visit, step)) return false;
                if (!ordered || !std::prev_permutation(cards, cards + size)) break;
                done = done_before + span * (i + order / orders);
                if (!step()) return false;
            }
            for (int c = 0; c < size; c++) deal.put_back(cards[c]);
        }
        deal.held[seat] -= size;
        return true;
    }

    const Contest& contest_;
};

// Walks matchups on one thread.
class MatchupWalker {
public:
    MatchupWalker(const Contest& contest, const Deal& deal)
        : walker(deal, deal.ordered), other_boards_(contest.other_boards), outcomes_(deal) {
        for (int seat = 0; seat < deal.seats && !other_boards_.empty(); seat++)
            require(deal.held[seat] == deal.own, "several boards need whole hands");
    }

    Walker walker;

    // Adds to each seat's sums.
    void solve(const Deal& deal, const Walker::Share& share, SeatSums* seats) {
        if (other_boards_.empty()) return walk_last_board(deal, {}, share, seats);
        deal_other_boards(deal, {}, 1, share, seats);
    }

    // How many walks a matchup takes, roughly; and what the order of cards multiplies its ways by.
    double walks(const Deal& deal) const {
        double walks = 1;
        for (const Cards& board : other_boards_) walks *= ways_to_finish(deal, int(board.size()));
        return walks;
    }
    double orders(const Deal& deal) const {
        double orders = walker.orders();
        for (const Cards& board : other_boards_)
            for (int n = 2; deal.ordered && n <= deal.board - int(board.size()); n++) orders *= n;
        return orders;
    }

private:
    void walk_last_board(const Deal& deal, const Winnings& earlier, const Walker::Share& share,
                         SeatSums* seats) {
        walker.reset(deal);
        walker.walk(outcomes_, share, deal.to_come() > 1 ? deal.symmetry() : Symmetry());
        outcomes_.pay(seats, earlier);
    }

    // Once a board is settled, its cards are as good as dead to those that follow.
    void deal_other_boards(const Deal& deal, const Winnings& earlier, double ways,
                           Walker::Share share, SeatSums* seats) {
        if (size_t(earlier.boards) == other_boards_.size()) {
            // A short walk ends before it would report, and there may be millions of them.
            if (++walks_done_ % 256 == 0) share.report(0);
            SeatSums found[MAX_PLAYERS];
            walk_last_board(deal, earlier, share, found);
            for (int seat = 0; seat < deal.seats; seat++)
                seats[seat] = seats[seat] + found[seat] * ways;
            return;
        }
        const Cards& known = other_boards_[size_t(earlier.boards)];
        Deal other = deal;
        other.shown = 0;
        other.show(known.data(), int(known.size()));
        Deal rest = deal;
        rest.has_dead = true;
        share.span /= ways_to_finish(deal, other.shown);
        each_finish(other, [&](double its_ways) {
            std::copy_n(other.left, 256, rest.left);
            deal_other_boards(rest, earlier.after(outcome_of(other), deal.seats), ways * its_ways,
                              share, seats);
            share.before += share.span;
        });
    }

    const std::vector<Cards>& other_boards_;
    Outcomes outcomes_;
    u32 walks_done_ = 0;
};

// Quick matchups are solved as they come. Slow ones wait until there are enough different ones to
// share among the threads.
class RangeSolver {
public:
    RangeSolver(const Contest& contest, Job& job)
        : contest_(contest),
          seats_(contest.deal.seats),
          job_(job),
          walkers_(job),
          dealer_(contest) {
        for (const auto& range : contest.ranges) by_hand_.emplace_back(range ? range->count() : 0);
    }

    Shares solve() {
        u32 steps = 0;
        dealer_.each([&] { return meet_matchup(); },
                     [&] {
                         if (++steps % 4096 == 0)
                             job_.report(0, unsolved_.empty() ? dealer_.done : caught_up_to_);
                         return true;
                     });
        catch_up(1);
        Shares shares(seats_);
        shares.deals = deals_ / orders_;
        for (size_t seat = 0; seat < by_hand_.size(); seat++) {
            shares.seats[seat] = sums_[seat].sums;
            for (size_t i = 0; i < by_hand_[seat].size(); i++) {
                const Hands& range = *contest_.ranges[seat];
                const auto [equity, deals] = by_hand_[seat][i].sums;
                if (deals > 0) shares.by_hand[seat].add(range[i], range.size(), equity / deals);
            }
        }
        return shares;
    }

private:
    struct HandSums {
        double equity;
        double deals;

        HandSums operator*(double by) const { return {equity * by, deals * by}; }
        HandSums operator+(HandSums o) const { return {equity + o.equity, deals + o.deals}; }
    };

    bool meet_matchup() {
        const Deal& deal = dealer_.deal;
        MatchupWalker& walker = walkers_.get(0, contest_, deal);
        if (work_ < 0) {
            work_ = walker.walker.work() * walker.walks(deal);
            orders_ = walker.orders(deal);
        }
        if (work_ < WORTH_REMEMBERING) {
            std::fill_n(just_solved_, seats_, SeatSums{});
            walker.solve(deal, {&job_, 0, dealer_.done, 0}, just_solved_);
            add(dealer_.matchup, just_solved_);
            return true;
        }
        const auto [place, is_new] = solved_.find_or_add(dealer_.key(), size_t(seats_));
        if (is_new) unsolved_.emplace_back(deal, place);
        waiting_.emplace_back(dealer_.matchup, place);
        if (unsolved_.size() == 2048 || waiting_.size() == 65536) catch_up(dealer_.done);
        return true;
    }

    void catch_up(double done) {
        const double each = (done - caught_up_to_) / double(std::max<size_t>(unsolved_.size(), 1));
        job_.run(unsolved_.size(), [&](int worker, size_t i) {
            const auto& [deal, place] = unsolved_[i];
            const double before = caught_up_to_ + each * double(i);
            walkers_.get(worker, contest_, deal)
                .solve(deal, {&job_, worker, before, each}, solved_[place]);
            job_.report(worker, before);
        });
        for (const auto& [matchup, place] : waiting_) add(matchup, solved_[place]);
        waiting_.clear();
        unsolved_.clear();
        solved_.forget_if_half_full();  // so the next to wait always find room
        caught_up_to_ = done;
    }

    void add(const Matchup& matchup, const SeatSums* solution) {
        deals_ += matchup.ways * solution[0].deals;
        const Weight weight = {matchup.weight.value * matchup.ways, matchup.weight.steps};
        for (size_t seat = 0; seat < size_t(seats_); seat++) {
            sums_[seat].add(solution[seat], weight);
            if (!by_hand_[seat].empty())
                by_hand_[seat][matchup.hand[seat]].add(
                    {solution[seat].equity, solution[seat].deals}, weight);
        }
    }

    const Contest& contest_;
    const int seats_;
    Job& job_;
    PerWorker<MatchupWalker> walkers_;
    MatchupDealer dealer_;
    double work_ = -1;  // of a matchup, once one has been met
    double orders_ = 1;

    SeatSums just_solved_[MAX_PLAYERS];
    SolvedDeals<SeatSums> solved_;
    std::vector<std::pair<Deal, u32>> unsolved_;  // each with its place among those solved
    std::vector<std::pair<Matchup, u32>> waiting_;
    double caught_up_to_ = 0;

    double deals_ = 0;
    Weighted<SeatSums> sums_[MAX_PLAYERS];
    std::vector<std::vector<Weighted<HandSums>>> by_hand_;
};

bool is_one_walk(const Contest& contest) {
    const auto absent = [](const auto& range) { return !range; };
    return contest.other_boards.empty() &&
           std::all_of(contest.ranges.begin(), contest.ranges.end(), absent);
}

}  // namespace

double matchups_work(const Contest& contest, double enough) {
    if (is_one_walk(contest)) return Walker(contest.deal, contest.deal.ordered).work();
    const double overhead = 60.0 + double(1 << contest.deal.seats * contest.deal.halves());
    MatchupDealer dealer(contest);
    SolvedDeals<u8> seen;
    double work = 0;
    double each = -1;
    const auto visit = [&] {
        if (each < 0) {
            MatchupWalker walker(contest, dealer.deal);
            const double walks = walker.walks(dealer.deal);
            each = walker.walker.work() * walks + 500 * (walks - 1);
        }
        if (each < WORTH_REMEMBERING)
            work += each + overhead;
        else
            work += 200 + (seen.find_or_add(dealer.key(), 0).is_new ? each + overhead : 0);
        return work <= enough;
    };
    // Past a few milliseconds of counting, the rest is taken to be like the part counted.
    u64 steps = 0;
    const auto step = [&] { return ++steps < (work > 0 ? 100'000 : 20'000'000); };
    if (dealer.each(visit, step) || work > enough) return work;
    if (dealer.done == 0) return std::numeric_limits<double>::infinity();
    return (work + 5.0 * double(steps)) / dealer.done;
}

Shares solve_matchups(const Contest& contest, Job& job) {
    if (!is_one_walk(contest)) return RangeSolver(contest, job).solve();
    const Deal& deal = contest.deal;
    PerWorker<Outcomes> outcomes(job);
    walk_in_parts(deal, deal.ordered, job,
                  [&](int worker) -> Outcomes& { return outcomes.get(worker, deal); });
    Outcomes all(deal);
    outcomes.each([&](const Outcomes& part) { all.merge(part); });
    Shares shares(deal.seats);
    all.pay(shares.seats.data());
    shares.deals = shares.seats[0].deals / (deal.ordered ? Walker(deal, true).orders() : 1);
    return shares;
}

}  // namespace hr
