#include "rows/row_solver.hpp"

namespace hr {
namespace {

// In nanoseconds.
constexpr double WORTH_REMEMBERING = 4000;
constexpr double WORK_AT_A_TIME = 200'000;
constexpr size_t ROWS_AHEAD = 2;
constexpr size_t LARGEST_RANGE_TO_SWAP = 300'000;

void require_unchanged(bool holds) {
    require(holds, "the rows changed while they were being solved");
}

SuitMarks marks_of_board(const Deal& deal) {
    SuitMarks marks;
    marks.add(deal.deck().grid, deal.row[0] + deal.own, deal.shown, 0);
    return marks;
}

}  // namespace

RowSolver::RowSolver(RowQuestion asked)
    : question(std::move(asked)), row_(question.scorers, question.facing) {
    require(question.facing || (!question.range && question.summary.is_equity()),
            "there is no hand to face");
    require(!question.range || question.range->size() <= row_.deal.own, "the range is too large");
}

// It is worked out on first use, because that takes a pass over the range.
const Symmetry& RowSolver::symmetry() {
    if (symmetry_) return *symmetry_;
    const Hands* range = question.range.get();
    if (!range) return symmetry_.emplace(row_.deal.rules_allow);
    if (range->count() > LARGEST_RANGE_TO_SWAP) return symmetry_.emplace();
    return symmetry_.emplace(range->narrow(row_.deal.rules_allow, row_.deal.deck().grid));
}

Symmetry RowSolver::symmetry_of_board(const Deal& deal) const {
    return deal.board - deal.shown < 2 ? Symmetry() : symmetry_->keeping(marks_of_board(deal));
}

const RowPlan& RowSolver::plan_of_row(const Planner& planner) {
    if (last_plan_.second && last_plan_.first == row_.shape()) return *last_plan_.second;
    auto found = plans_.find(row_.shape());
    if (found == plans_.end()) {
        require_unchanged(bool(planner));
        found = plans_.emplace(row_.shape(), planner(row_.deal)).first;
    }
    last_plan_ = {found->first, &found->second};
    return found->second;
}

// Rows that are sampled must err independently.
bool RowSolver::remembers(const RowPlan& plan) const {
    return plan.work >= WORTH_REMEMBERING && !question.trials;
}

// On one thread, so that which of several like rows is solved does not depend on their number.
RowSolver::Schedule RowSolver::schedule(const RowTable& table, const Planner& planner) {
    require(table.count < NOWHERE, "too many rows at a time");
    require(!question.facing || (table.seats == 1 && !table.dead.width),
            "one hand faces the unknown one, and no card is dead");
    solved_.forget_if_half_full();
    Schedule found;
    found.singly.reserve(table.count);
    std::vector<Board> boards;
    std::unordered_map<u64, size_t> board_by_key;
    std::vector<std::pair<Task, size_t>> undecided;  // each with its board
    const Deal& deal = row_.deal;
    for (u32 row = 0; row < table.count; row++) {
        if (!row_.read(table, row)) {
            found.bad_row = row;
            break;
        }
        const RowPlan* plan = &plan_of_row(planner);
        Task task = {row, NOWHERE};
        if (remembers(*plan)) {
            row_.sort_seats();
            plan = &plan_of_row(planner);
            const auto [place, is_new] =
                solved_.find_or_add(symmetry().key(deal.marks(Deal::Wilds::BY_CARD)),
                                    std::max(size_t(row_.known_seats), question.summary.results()));
            task.place = place;
            found.single_work += 100;
            if (!is_new) {
                found.repeats.push_back(task);
                continue;
            }
        }
        if (!plan->may_sweep()) {
            found.singly.push_back(task);
            found.single_work += plan->work;
            continue;
        }
        const auto [at, is_new] =
            board_by_key.try_emplace(symmetry().key(marks_of_board(deal)), boards.size());
        if (is_new) boards.push_back({0, plan->sweep_work / symmetry_of_board(deal).count()});
        boards[at->second].row_work += plan->work;
        undecided.emplace_back(task, at->second);
    }
    for (Board& board : boards) {
        if (board.sweep_work >= board.row_work) {
            found.single_work += board.row_work;
            continue;
        }
        found.sweep_work += board.sweep_work;
        board.sweep = u32(found.sweeps.size());
        found.sweeps.emplace_back();
    }
    for (const auto& [task, board] : undecided) {
        const u32 sweep = boards[board].sweep;
        (sweep == NOWHERE ? found.singly : found.sweeps[sweep]).push_back(task);
    }
    return found;
}

i64 RowSolver::survey(const RowTable& table, const Planner& planner) {
    require(!solving_, "rows are surveyed before any is solved");
    const Schedule found = schedule(table, planner);
    work += found.single_work + found.sweep_work;
    boards_swept += found.sweeps.size();
    return found.bad_row;
}

void RowSolver::solve(const RowTable& table, u64 first, Output out, Job& job) {
    if (!std::exchange(solving_, true)) solved_.forget();
    Schedule found;
    double heaviest = 0;
    bool plain = !boards_swept;
    for (const auto& [shape, plan] : plans_) {
        heaviest = std::max(heaviest, plan.work);
        plain &= !remembers(plan);
    }
    if (plain) {
        // Reading such rows for a schedule would take a good part of their time.
        found.singly.resize(table.count);
        for (u32 row = 0; row < table.count; row++) found.singly[row] = {row, NOWHERE};
        found.single_work = heaviest * double(table.count);
    } else {
        found = schedule(table, {});
        require_unchanged(found.bad_row < 0);
    }
    if (out.shares) std::fill_n(out.shares, table.count * table.seats, 0.0);
    const double single_part = (found.single_work + 1) / (found.single_work + found.sweep_work + 1);
    Job singles = job.part(0, 0, single_part, job.threads);
    solve_singly(table, found, first, out, singles);
    Job sweeps = job.part(0, single_part, 1 - single_part, job.threads);
    solve_by_sweeps(table, found, out, sweeps);
    for (const Task task : found.repeats) {
        require_unchanged(row_.read(table, task.row));
        row_.sort_seats();
        write(table, row_, {task.row, NOWHERE}, solved_[task.place], out);
    }
}

void RowSolver::write(const RowTable& table, const RowDeal& row, Task task, const double* results,
                      Output out) {
    const size_t bins = question.summary.bins;
    const size_t count = bins ? bins : size_t(row.known_seats);
    for (size_t i = 0; i < count; i++) {
        if (bins)
            out.bins[task.row * bins + i] = float(results[i]);
        else
            out.shares[task.row * table.seats + row.column[i]] = results[i];
    }
    if (task.place != NOWHERE) std::copy_n(results, count, solved_[task.place]);
}

void RowSolver::solve_singly(const RowTable& table, const Schedule& schedule, u64 first, Output out,
                             Job& job) {
    const std::vector<Task>& tasks = schedule.singly;
    const size_t count = tasks.size();
    if (!count) return;
    const size_t step =
        size_t(std::max(1.0, WORK_AT_A_TIME * double(count) / (schedule.single_work + 1)));
    const double each = 1 / double(count);
    PerWorker<RowWorker> workers(job);
    job.run((count + step - 1) / step, [&](int thread, size_t item) {
        RowWorker& worker = workers.get(thread, question);
        std::vector<double> results(std::max<size_t>(MAX_PLAYERS, question.summary.results()));
        const RowPlan* plan = nullptr;
        u64 shape = 0;
        job.report(thread, each * double(item * step));
        for (size_t i = item * step; i < std::min(count, (item + 1) * step); i++) {
            require_unchanged(worker.row.read(table, tasks[i].row));
            if (tasks[i].place != NOWHERE) worker.row.sort_seats();
            if (!plan || shape != worker.row.shape()) {
                const auto found = plans_.find(shape = worker.row.shape());
                require_unchanged(found != plans_.end());
                plan = &found->second;
            }
            if (plan->pairs && i + ROWS_AHEAD < count)
                plan->pairs->expect(table.boards[tasks[i + ROWS_AHEAD].row], table.boards.width);
            worker.solve(*plan, first + tasks[i].row, {&job, thread, each * double(i), each},
                         results.data());
            write(table, worker.row, tasks[i], results.data(), out);
        }
    });
}

// Many boards are shared among the threads. If they are few, the threads share each of them.
void RowSolver::solve_by_sweeps(const RowTable& table, const Schedule& schedule, Output out,
                                Job& job) {
    const size_t count = schedule.sweeps.size();
    if (!count) return;
    if (!shared_board_) shared_board_ = std::make_unique<SharedBoard>(question, job);
    const double each = 1 / double(count);
    const int threads_each = count < size_t(job.threads) ? job.threads : 1;
    Job boards = job.part(0, 0, 1, job.threads / threads_each);
    boards.run(count, [&](int thread, size_t i) {
        boards.report(thread, each * double(i));
        Job one = boards.part(thread, each * double(i), each, threads_each);
        sweep_board(table, schedule.sweeps[i], out, one);
    });
}

// Each row's suits are renamed so that all have the same board.
void RowSolver::sweep_board(const RowTable& table, const std::vector<Task>& tasks, Output out,
                            Job& job) {
    RowDeal row(question.scorers, true);
    const CardGrid& grid = row.deal.deck().grid;
    std::vector<u32> hands;
    Renaming renaming;
    for (const Task task : tasks) {
        require_unchanged(row.read(table, task.row) && row.deal.held[0] == row.deal.own);
        renaming = symmetry_->to_standard(marks_of_board(row.deal));
        hands.push_back(shared_board_->field.find(grid, row.deal.row[0], renaming));
    }
    Cards cards;
    for (int c = 0; c < row.deal.shown; c++)
        cards.push_back(renaming(grid, row.deal.row[0][row.deal.own + c]));
    const Deal deal(question.scorers, {Cards{}, Cards{}}, cards, {});
    shared_board_->solve(
        deal, symmetry_of_board(deal), hands, job,
        [&](size_t i, const double* results) { write(table, row, tasks[i], results, out); });
}

}  // namespace hr
