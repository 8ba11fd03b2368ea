#include "rows/row_solver.hpp"

#include <limits>

namespace hr {
namespace {

// In nanoseconds.
constexpr double WORTH_REMEMBERING = 4000;
constexpr double WORK_AT_A_TIME = 200'000;
// Bounds the memory, with room for every matchup of two hold'em hands.
constexpr size_t MOST_REMEMBERED = 60'000;
constexpr size_t ROWS_AHEAD = 2;
constexpr size_t LARGEST_RANGE_TO_SWAP = 300'000;

bool survives_swap(const Hands& range, const Deck& deck, int one, int other) {
    if (range.count() > LARGEST_RANGE_TO_SWAP) return false;
    u8 swapped[256] = {};
    for (const u8 card : deck.cards) {
        const int suit = deck.suit[card];
        const int image = suit == one ? other : suit == other ? one : suit;
        swapped[card] = deck.wild[card] ? card : deck.natural[deck.rank[card]][image];
    }
    Cards hand(size_t(range.size()));
    for (size_t i = 0; i < range.count(); i++) {
        for (size_t c = 0; c < hand.size(); c++) hand[c] = swapped[range[i][c]];
        std::sort(hand.begin(), hand.end(), std::greater<>());
        const size_t found = range.find(hand.data());
        if (found == Hands::ABSENT || range.weight(found) != range.weight(i)) return false;
    }
    return true;
}

size_t opening_number(const u8* hand) {
    return size_t(std::max(hand[0], hand[1])) << 8 | std::min(hand[0], hand[1]);
}

void read_sound(RowDeal& deal, const RowTable& table, size_t row) {
    require(deal.read(table, row), "the rows changed while they were being solved");
}

void write_shares(const RowDeal& row, const double* shares, double* out) {
    for (int seat = 0; seat < row.known_seats; seat++) out[row.column[seat]] = shares[seat];
}

}  // namespace

RowSolver::RowSolver(RowQuestion question)
    : question_(std::move(question)), row_(question_.scorers, question_.facing) {
    const Deal& deal = row_.deal;
    const Hands* range = question_.range.get();
    require(question_.facing || !(range || question_.pairs), "there is no hand to face");
    require(!range || range->size() == deal.own, "the range is of the wrong size");
    require(!question_.pairs || !deal.low, "pair tables know no low half");
    u64 likeness[MAX_SUITS + 1];
    deal.likeness(likeness);
    for (int suit = 0; suit < deal.deck().suits; suit++) {
        int twin = 0;
        while (twin < suit && (likeness[twin] != likeness[suit] ||
                               (range && !survives_swap(*range, deal.deck(), twin, suit))))
            twin++;
        suit_labels_[suit] = mix(~u64(twin));
    }
}

double RowSolver::work_of_row() {
    if (last_work_ > 0 && last_shape_ == row_.shape()) return last_work_;
    const auto [found, is_new] = work_by_shape_.try_emplace(row_.shape());
    if (is_new) found->second = row_work(question_, row_.deal);
    heaviest_row_ = std::max(heaviest_row_, found->second);
    last_shape_ = row_.shape();
    return last_work_ = found->second;
}

// Rows that are sampled must err independently.
bool RowSolver::is_worth_remembering(double work) const {
    return work >= WORTH_REMEMBERING && !question_.trials;
}

bool RowSolver::is_opening() const {
    const Deal& deal = row_.deal;
    return question_.facing && !deal.shown && deal.own == 2 && deal.held[0] == 2;
}

std::optional<Contest> RowSolver::opening_contest() const {
    const Deck& deck = row_.deal.deck();
    if (!deck.single || (question_.range && !question_.range->count())) return std::nullopt;
    const auto every = std::make_shared<Hands>(2, binomial(deck.cards.size(), 2));
    for (size_t high = deck.cards.size(); high--;)
        for (size_t low = high; low--;) {
            const u8 hand[] = {deck.cards[high], deck.cards[low]};
            every->add(hand, 1);
        }
    const Deal empty(question_.scorers, {Cards{}, Cards{}}, {}, {});
    return Contest(empty, {every, question_.range ? question_.range : every});
}

void RowSolver::forget_if_full() {
    if (place_by_key_.size() <= MOST_REMEMBERED) return;
    place_by_key_.clear();
    remembered_.clear();
}

i64 RowSolver::survey(const RowTable& table) {
    require(!solving_, "rows are surveyed before any is solved");
    require(!question_.facing || (table.seats == 1 && !table.dead.width),
            "one hand faces the unknown one, and no card is dead");
    forget_if_full();
    for (size_t row = 0; row < table.count; row++) {
        if (!row_.read(table, row)) return i64(row);
        const double work = work_of_row();
        if (!is_worth_remembering(work)) {
            other_work_ += work;
            continue;
        }
        remembers_ = true;
        row_.sort_seats();
        other_work_ += 100;
        if (place_by_key_.try_emplace(row_.key(suit_labels_)).second)
            (is_opening() ? opening_work_ : other_work_) += work;
    }
    if (opening_work_ > 0 && sweep_work_ == 0) {
        const std::optional<Contest> contest = opening_contest();
        sweep_work_ = contest ? sweep_work(*contest) : std::numeric_limits<double>::infinity();
    }
    return -1;
}

void RowSolver::sweep_openings(Job& job) {
    const ByHand found = solve_by_sweep(*opening_contest(), job).by_hand[0];
    by_opening_.assign(1 << 16, std::numeric_limits<double>::quiet_NaN());
    for (size_t i = 0; i < found.equity.size(); i++)
        by_opening_[opening_number(&found.cards[2 * i])] = found.equity[i];
}

// On one thread, so that which of several like rows is solved does not depend on their number.
void RowSolver::share_out(const RowTable& table, double* out) {
    forget_if_full();
    if (!remembers_) {
        tasks_.resize(table.count);
        for (u32 row = 0; row < table.count; row++) tasks_[row] = {row, NOWHERE};
        task_work_ = heaviest_row_ * double(table.count);
        return;
    }
    for (u32 row = 0; row < table.count; row++) {
        read_sound(row_, table, row);
        if (!by_opening_.empty() && is_opening()) {
            out[row] = by_opening_[opening_number(row_.deal.row[0])];
            continue;
        }
        const double work = work_of_row();
        u32 place = NOWHERE;
        if (is_worth_remembering(work)) {
            row_.sort_seats();
            const auto [found, is_new] =
                place_by_key_.try_emplace(row_.key(suit_labels_), u32(remembered_.size()));
            place = found->second;
            if (!is_new) {
                repeats_.push_back({row, place});
                continue;
            }
            remembered_.resize(place + size_t(row_.known_seats));
        }
        tasks_.push_back({row, place});
        task_work_ += work;
    }
}

void RowSolver::run_tasks(const RowTable& table, u64 first, double* out, Job& job) {
    const size_t count = tasks_.size();
    if (!count) return;
    const size_t step = size_t(std::max(1.0, WORK_AT_A_TIME * double(count) / (task_work_ + 1)));
    const double each = 1 / double(count);
    PerWorker<RowWorker> workers(job);
    job.run((count + step - 1) / step, [&](int thread, size_t item) {
        RowWorker& worker = workers.get(thread, question_);
        const size_t begin = item * step;
        job.report(thread, each * double(begin));
        for (size_t i = begin; i < std::min(count, begin + step); i++) {
            const auto [row, place] = tasks_[i];
            if (question_.pairs && i + ROWS_AHEAD < count)
                question_.pairs->expect(table.boards[tasks_[i + ROWS_AHEAD].row],
                                        table.boards.width);
            read_sound(worker.row, table, row);
            if (place != NOWHERE) worker.row.sort_seats();
            double shares[MAX_PLAYERS];
            worker.solve(first + row, {&job, thread, 0, 1, each * double(i), each}, shares);
            write_shares(worker.row, shares, out + row * table.seats);
            if (place != NOWHERE) std::copy_n(shares, worker.row.known_seats, &remembered_[place]);
        }
    });
}

void RowSolver::solve(const RowTable& table, u64 first, double* out, Job& job) {
    require(table.count < NOWHERE / MAX_PLAYERS, "too many rows at a time");
    if (!std::exchange(solving_, true)) {
        place_by_key_.clear();
        if (sweep_work_ < opening_work_) sweep_openings(job);
    }
    std::fill_n(out, table.count * table.seats, 0.0);
    tasks_.clear();
    repeats_.clear();
    task_work_ = 0;
    share_out(table, out);
    run_tasks(table, first, out, job);
    for (const auto [row, place] : repeats_) {
        read_sound(row_, table, row);
        row_.sort_seats();
        write_shares(row_, &remembered_[place], out + row * table.seats);
    }
}

}  // namespace hr
