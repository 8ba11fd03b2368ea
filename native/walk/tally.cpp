#include "walk/tally.hpp"

#include "score/deals.hpp"

namespace hr {
namespace {

struct Counter {
    static constexpr bool BY_SCORES = true;

    const u8* band_of;
    u64 by_band[256] = {};
    std::vector<u8> seen;

    explicit Counter(const std::vector<u8>& bands) : band_of(bands.data()), seen(bands.size()) {}

    HR_INLINE void add(Score score, u64 ways) {
        by_band[band_of[score]] += ways, seen[score] |= u8(ways != 0);
    }
    void visit(const Deal& deal, u64 ways) { add(deal.high->score_valid_row(deal.row[0]), ways); }
    void add_block(const Score* const* scores, const u32* ways, int count, u64 times) {
        for (int i = 0; i < count; i++) add(scores[0][i], times * ways[i]);
    }
};

template <class Walk>
Counts count(const Deal& deal, const std::vector<Score>& bands, Job& job, Walk&& walk) {
    require(deal.seats == 1 && bands.size() < 255 && std::is_sorted(bands.begin(), bands.end()),
            "bad census");
    std::vector<u8> band_of(size_t(deal.high->classes->top) + 1, 255);
    for (size_t band = 0; band < bands.size(); band++) {
        const size_t end = band + 1 < bands.size() ? size_t(bands[band + 1]) : band_of.size();
        require(bands[band] >= 1 && size_t(bands[band]) <= end && end <= band_of.size(),
                "band past the scale");
        std::fill(band_of.begin() + bands[band], band_of.begin() + end, u8(band));
    }
    PerWorker<Counter> counters(job);
    walk([&](int worker) -> Counter& { return counters.get(worker, band_of); });
    Counts counts{std::vector<u64>(bands.size())};
    std::vector<u8> seen(band_of.size());
    counters.each([&](const Counter& counter) {
        for (size_t band = 0; band < bands.size(); band++)
            counts.by_band[band] += counter.by_band[band];
        std::transform(seen.begin(), seen.end(), counter.seen.begin(), seen.begin(),
                       std::bit_or<>());
    });
    counts.distinct = u64(std::count(seen.begin() + 1, seen.end(), 1));
    return counts;
}

// Counts through the physical cards like an odometer, with the last card's run copied in whole.
class Odometer {
public:
    Odometer(const Deal& deal, Counter& counter, Job& job, int worker, std::atomic<u64>& dealt,
             double total)
        : deal_(deal),
          stock_(deal.stock()),
          taken_(stock_.size()),
          counter_(counter),
          job_(job),
          worker_(worker),
          dealt_(dealt),
          total_(total) {
        std::copy_n(deal.row[0], MAX_ROW, row_);
        for (int c = deal.held[0]; c < deal.own; c++) open_.push_back(c);
        for (int c = deal.own + deal.shown; c < deal.own + deal.board; c++) open_.push_back(c);
    }

    // Deals the hands whose first open card is this one of the stock.
    void deal_from(size_t first) {
        if (open_.empty()) return first ? void() : counter_.visit(deal_, 1);
        turn(0, first, first + 1);
        flush();
    }

private:
    void turn(size_t wheel, size_t from, size_t to) {
        const int place = open_[wheel];
        const bool unlimited = deal_.deck().unlimited;
        if (wheel + 1 == open_.size()) return last_wheel(place, from, to);
        // The board is a combination of its own, from all the cards that the hand has not taken.
        const bool afresh = unlimited || (place < deal_.own) != (open_[wheel + 1] < deal_.own);
        for (size_t i = from; i < to; i++) {
            if (taken_[i]) continue;
            row_[place] = stock_[i], taken_[i] = !unlimited;
            turn(wheel + 1, afresh ? 0 : i + 1, stock_.size());
            taken_[i] = false;
        }
    }

    void last_wheel(int place, size_t from, size_t to) {
        for (size_t i = from; i < to;) {
            if (rows_ + 32 > BLOCK) flush();
            for (int c = 0; c < deal_.own + deal_.board; c++)
                std::memset(cards_[c] + rows_, row_[c], 32);
            int rows = rows_;
            for (const size_t end = std::min(to, i + 32); i < end; i++)
                cards_[place][rows] = stock_[i], rows += !taken_[i];
            rows_ = rows;
        }
    }

    void flush() {
        Score scores[BLOCK];
        require(score_seat(*deal_.high, cards_, cards_ + deal_.own, rows_, scores),
                "dealt an impossible hand");
        for (int i = 0; i < rows_; i++) counter_.add(scores[i], 1);
        unreported_ += u64(rows_), rows_ = 0;
        if (unreported_ > 20000)
            job_.report(worker_, double(dealt_ += unreported_) / total_), unreported_ = 0;
    }

    const Deal& deal_;
    const Cards stock_;
    std::vector<u8> taken_;
    Counter& counter_;
    Job& job_;
    int worker_, rows_ = 0;
    std::atomic<u64>& dealt_;
    u64 unreported_ = 0;
    double total_;
    std::vector<int> open_;
    u8 row_[MAX_ROW];
    Column cards_[MAX_ROW];
};

struct Searcher {
    static constexpr bool BY_SCORES = false;

    Job& job;
    int held;
    bool highest;
    Score order_from, order_to;
    Extreme best;
    u32 orders = 0;

    void visit(const Deal& deal, u64) {
        const Score score = consider(deal, deal.row[0]);
        if (score < order_from || score > order_to) return;
        u8 row[MAX_ROW];
        std::copy_n(deal.row[0], MAX_ROW, row);
        each_order(row + held, deal.own - held, [&](u64) {
            consider(deal, row);
            if (++orders % 1024 == 0) job.report_again();  // one draw can have billions of orders
        });
    }

    Score consider(const Deal& deal, const u8* row) {
        const Score score = deal.high->score_valid_row(row);
        if (best.own.empty() || (highest ? score > best.score : score < best.score))
            best = {score, Cards(row, row + deal.own)};
        return score;
    }
};

}  // namespace

Counts count_by_classes(const Deal& deal, const std::vector<Score>& bands, bool ordered, Job& job) {
    return count(deal, bands, job,
                 [&](auto&& counter_of) { walk_in_parts(deal, ordered, job, counter_of); });
}

Counts count_by_dealing(const Deal& deal, const std::vector<Score>& bands, Job& job) {
    const double total = Walker(deal, false).total_ways();
    std::atomic<u64> dealt{0};
    return count(deal, bands, job, [&](auto&& counter_of) {
        PerWorker<Odometer> odometers(job);
        job.run(std::max<size_t>(1, deal.stock().size()), [&](int worker, size_t first) {
            odometers.get(worker, deal, counter_of(worker), job, worker, dealt, total)
                .deal_from(first);
        });
    });
}

// On one thread, so that the first among equals is always the same.
Extreme find_extreme(const Deal& deal, bool highest, Score order_from, Score order_to, Job& job) {
    require(deal.seats == 1 && deal.shown == deal.board, "only own cards are drawn");
    Searcher searcher{job, deal.held[0], highest, order_from, order_to, {}};
    Walker walker(deal, false);
    walker.walk(searcher, {&job}, walker.twins());
    return searcher.best;
}

}  // namespace hr
