#include "symmetry/deal_index.hpp"

#include "bindings/support.hpp"

namespace hr {
namespace {

// Calls work(row) for each row, until it returns false. Returns the first such row, or -1.
template <class Work>
i64 each_row(size_t rows, int threads, Work&& work) {
    constexpr size_t RUN = 8192;
    const size_t runs = (rows + RUN - 1) / RUN;
    std::vector<size_t> first_bad(runs + 1, rows);
    without_gil(threads, nb::none(), [&](Job& job) {
        job.run(runs, [&](int worker, size_t run) {
            job.report(worker, double(run) / double(runs));
            const size_t end = std::min(rows, (run + 1) * RUN);
            size_t row = run * RUN;
            while (row < end && work(row)) row++;
            if (row < end) first_bad[run] = row;
        });
    });
    const size_t bad = *std::min_element(first_bad.begin(), first_bad.end());
    return bad < rows ? i64(bad) : -1;
}

i64 numbers_of(const DealIndex& index, nb::handle cards, nb::handle numbers, int threads) {
    const Buffer from(cards);
    const Buffer to(numbers, Buffer::OUTPUT);
    const size_t rows = to.size() / sizeof(i64);
    require(from.size() == rows * size_t(index.width), "a number is needed for each row");
    return each_row(rows, threads, [&](size_t row) {
        const i64 number = index.number(from.data() + row * size_t(index.width));
        std::memcpy(to.data() + row * sizeof number, &number, sizeof number);
        return number != DealIndex::NO_DEAL;
    });
}

// `write(number, to)` fills `size` bytes, and returns whether it could.
template <class Write>
i64 from_numbers(const DealIndex& index, nb::handle numbers, nb::handle out, size_t size,
                 int threads, Write&& write) {
    const Buffer from(numbers);
    const Buffer to(out, Buffer::OUTPUT);
    const size_t rows = from.size() / sizeof(u64);
    require(to.size() == rows * size, "a result is needed for each number");
    return each_row(rows, threads, [&](size_t row) {
        const u64 number = load<u64>(from.data() + row * sizeof(u64));
        return number < index.size() && write(number, to.data() + row * size);
    });
}

}  // namespace

void bind_deal_index(nb::module_& module) {
    nb::class_<DealIndex>(module, "DealIndex")
        .def("__init__",
             [](DealIndex* self, const Deck& deck, const std::vector<int>& groups) {
                 new (self)
                     DealIndex(deck.grid, deck.supply, deck.unlimited, Symmetry(deck), groups);
             })
        .def_prop_ro("size", &DealIndex::size)
        .def("numbers", numbers_of)
        .def("cards",
             [](const DealIndex& self, nb::handle numbers, nb::handle out, int threads) {
                 return from_numbers(self, numbers, out, size_t(self.width), threads,
                                     [&](u64 number, u8* to) {
                                         self.cards(number, to);
                                         return true;
                                     });
             })
        .def("ways", [](const DealIndex& self, nb::handle numbers, nb::handle out, int threads) {
            return from_numbers(self, numbers, out, sizeof(u64), threads, [&](u64 number, u8* to) {
                const u64 ways = self.ways(number);
                std::memcpy(to, &ways, sizeof ways);
                return ways > 0;
            });
        });
}

}  // namespace hr
