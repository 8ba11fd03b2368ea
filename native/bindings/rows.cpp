#include "bindings/held_deal.hpp"
#include "rows/row_solver.hpp"

namespace hr {
namespace {

// Hands, boards and dead cards; the number of rows, and of seats in each.
using TableFields = std::tuple<nb::object, nb::object, nb::object, size_t, size_t>;

class HeldTable {
public:
    explicit HeldTable(const TableFields& fields)
        : hands_(std::get<0>(fields)), boards_(std::get<1>(fields)), dead_(std::get<2>(fields)) {
        table.count = std::get<3>(fields);
        table.seats = std::get<4>(fields);
        table.hands = part_of(hands_, table.count * table.seats);
        table.boards = part_of(boards_, table.count);
        table.dead = part_of(dead_, table.count);
    }

    RowTable table;

private:
    static RowTable::Part part_of(const Buffer& cards, size_t rows) {
        require(rows && cards.size() % rows == 0, "the rows differ in width");
        return {cards.data(), cards.size() / rows};
    }

    const Buffer hands_;
    const Buffer boards_;
    const Buffer dead_;
};

// Asks Python, which is handed the known hands and the board of one row.
RowPlan plan_for(const Deal& deal, const RowQuestion& question, nb::handle planner) {
    nb::gil_scoped_acquire gil;
    nb::list hands;
    for (int seat = 0; seat < deal.seats; seat++)
        hands.append(nb::bytes(deal.row[seat], size_t(deal.held[seat])));
    const nb::object plan = planner(hands, nb::bytes(deal.row[0] + deal.own, size_t(deal.shown)));
    const std::string names[] = {"walk", "sample", "pairs", "scan", "matchups"};
    const auto* name =
        std::find(names, std::end(names), nb::cast<std::string>(plan.attr("method")));
    require(name != std::end(names), "no such method");
    RowPlan found = {RowPlan::Method(name - names), nb::cast<double>(plan.attr("work")),
                     nb::cast<double>(plan.attr("sweep_work")), nullptr};
    if (found.method == RowPlan::Method::PAIRS) {
        found.pairs = nb::cast<std::shared_ptr<const PairTables>>(plan.attr("pairs"));
        require(found.pairs && question.facing && deal.held[0] == 2, "pair tables cannot serve");
    }
    require(found.method != RowPlan::Method::SCAN || question.range, "there is no range to scan");
    return found;
}

void solve(RowSolver& self, const TableFields& fields, u64 first, nb::handle results, int threads,
           nb::handle progress) {
    const HeldTable held(fields);
    const Buffer to(results, Buffer::OUTPUT);
    const size_t bins = self.question.summary.bins;
    require(to.size() == held.table.count *
                             (bins ? bins * sizeof(float) : held.table.seats * sizeof(double)),
            "the results are of the wrong size");
    const RowSolver::Output out = {bins ? nullptr : items_of<double>(to),
                                   bins ? items_of<float>(to) : nullptr};
    without_gil(threads, progress, [&](Job& job) { self.solve(held.table, first, out, job); });
}

}  // namespace

void bind_rows(nb::module_& module) {
    nb::class_<PairTables>(module, "PairTables").def_static("of", [](const Scorer& scorer) {
        nb::gil_scoped_release released;
        return PairTables::of(scorer);
    });

    nb::class_<RowSolver>(module, "RowSolver")
        .def(
            "__init__",
            [](RowSolver* self, std::shared_ptr<const Scorer> high,
               std::shared_ptr<const Scorer> low, bool facing, std::shared_ptr<const Hands> range,
               double power, size_t bins, u64 trials, u64 seed) {
                new (self)
                    RowSolver({Scorers(high, low), facing, range, {power, bins}, trials, seed});
            },
            "high"_a, "low"_a.none(), "facing"_a, "range"_a.none(), "power"_a, "bins"_a, "trials"_a,
            "seed"_a)
        .def_ro("work", &RowSolver::work)
        .def_ro("boards_swept", &RowSolver::boards_swept)
        .def("survey",
             [](RowSolver& self, const TableFields& fields, nb::handle planner) {
                 const HeldTable held(fields);
                 nb::gil_scoped_release released;
                 return self.survey(held.table, [&](const Deal& deal) {
                     return plan_for(deal, self.question, planner);
                 });
             })
        .def("solve", solve, "table"_a, "first"_a, "out"_a, "threads"_a, "progress"_a.none());
}

}  // namespace hr
