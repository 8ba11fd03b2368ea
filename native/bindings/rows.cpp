#include "bindings/support.hpp"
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
               std::shared_ptr<const PairTables> pairs, u64 trials, u64 seed) {
                new (self) RowSolver({Scorers(high, low), facing, range, pairs, trials, seed});
            },
            "high"_a, "low"_a.none(), "facing"_a = false, "range"_a.none() = nb::none(),
            "pairs"_a.none() = nb::none(), "trials"_a = 0, "seed"_a = 0)
        .def_prop_ro("work", &RowSolver::work)
        .def("survey",
             [](RowSolver& self, const TableFields& fields) {
                 const HeldTable held(fields);
                 nb::gil_scoped_release released;
                 return self.survey(held.table);
             })
        .def(
            "solve",
            [](RowSolver& self, const TableFields& fields, u64 first, nb::handle out, int threads,
               nb::handle progress) {
                const HeldTable held(fields);
                const Buffer shares(out, Buffer::OUTPUT);
                require(shares.size() == held.table.count * held.table.seats * sizeof(double),
                        "a double is needed for each seat of each row");
                without_gil(threads, progress, [&](Job& job) {
                    self.solve(held.table, first, reinterpret_cast<double*>(shares.data()), job);
                });
            },
            "table"_a, "first"_a, "out"_a, "threads"_a, "progress"_a.none());
}

}  // namespace hr
