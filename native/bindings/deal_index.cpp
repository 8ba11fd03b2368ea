#include "symmetry/deal_index.hpp"

#include "bindings/held_deal.hpp"

namespace hr {
namespace {

// Calls work(first, count) for a few rows at a time. That returns how many were good before the
// first bad one. Returns the first bad row of all, or -1.
template <class Work>
i64 each_few_rows(size_t rows, int threads, Work&& work) {
    constexpr size_t RUN = 8192;
    const size_t runs = (rows + RUN - 1) / RUN;
    std::vector<size_t> first_bad(runs + 1, rows);
    without_gil(threads, nb::none(), [&](Job& job) {
        job.run(runs, [&](int worker, size_t run) {
            job.report(worker, double(run) / double(runs));
            const size_t end = std::min(rows, (run + 1) * RUN);
            for (size_t row = run * RUN; row < end && first_bad[run] == rows;) {
                const int count = int(std::min<size_t>(DealIndex::AT_ONCE, end - row));
                const int good = work(row, count);
                row += size_t(good);
                if (good < count) first_bad[run] = row;
            }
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
    return each_few_rows(rows, threads, [&, out = items_of<i64>(to)](size_t first, int count) {
        i64* found = out + first;
        index.numbers(from.data() + first * size_t(index.width), count, found);
        return int(std::find(found, found + count, DealIndex::NO_DEAL) - found);
    });
}

// write(numbers, count, to) fills `size` bytes for each, and returns for how many it could.
template <class Write>
i64 from_numbers(const DealIndex& index, nb::handle given, nb::handle out, size_t size, int threads,
                 Write&& write) {
    const Buffer from(given);
    const Buffer to(out, Buffer::OUTPUT);
    const size_t rows = from.size() / sizeof(u64);
    require(to.size() == rows * size, "a result is needed for each number");
    return each_few_rows(rows, threads, [&](size_t first, int count) {
        u64 numbers[DealIndex::AT_ONCE];
        std::memcpy(numbers, from.data() + first * sizeof(u64), size_t(count) * sizeof(u64));
        int good = 0;
        while (good < count && numbers[good] < index.size()) good++;
        return write(numbers, good, to.data() + first * size);
    });
}

i64 deals_of(const DealIndex& index, nb::handle given, nb::handle out, int threads) {
    return from_numbers(index, given, out, size_t(index.width), threads,
                        [&](const u64* numbers, int count, u8* to) {
                            index.cards(numbers, count, to);
                            return count;
                        });
}

i64 ways_of(const DealIndex& index, nb::handle given, nb::handle out, int threads) {
    return from_numbers(index, given, out, sizeof(u64), threads,
                        [&](const u64* numbers, int count, u8* to) {
                            for (int i = 0; i < count; i++) {
                                const u64 ways = index.ways(numbers[i]);
                                if (!ways) return i;
                                std::memcpy(to + size_t(i) * sizeof ways, &ways, sizeof ways);
                            }
                            return count;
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
        .def("cards", deals_of)
        .def("ways", ways_of);
}

}  // namespace hr
