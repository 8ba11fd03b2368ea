// The value of every hold of many hands, as floats. The sums behind them are exact.
#include "bindings/support.hpp"
#include "draws/totals.hpp"
#include "draws/wide.hpp"

namespace hr {
namespace {

double as_double(u64 number) { return double(number); }

template <int LIMBS>
double as_double(const Wide<LIMBS>& number) {
    double value = 0;
    for (int i = LIMBS; i--;) value = value * 0x1p32 + number.limb[i];
    return value;
}

// One thread's view of the first column of some totals, whose final sums fit a Number.
template <class Number>
class HoldValuer {
public:
    // `divisors` are by the number of cards drawn.
    HoldValuer(const DrawTotals& worth, const PartRows& parts, const std::vector<double>& divisors)
        : worth_(worth),
          space_(worth.space()),
          row_of_(parts.row_of),
          of_row_(parts.place_of.size()),
          is_known_(parts.place_of.size()),
          scratch_(space_),
          totals_(space_.all + size_t(1)),
          as_given_(totals_.size()) {
        for (Keep keep = 0; keep <= space_.all; keep++)
            divisors_.push_back(divisors[space_.drawn(keep)]);
    }

    // Bit i of a place in `values` keeps cards[i].
    void write(const u8* cards, double* values) {
        // A copy, because another thread may write to the caller's array.
        DrawHand numbers = {};
        std::copy_n(cards, space_.size, numbers.begin());
        DrawHand hand = {};
        const DrawHand position = space_.arrange(numbers.data(), hand);
        find_totals(hand);
        Keep* as_given = as_given_.data();
        for (int i = 0; i < space_.size; i++) {
            const size_t half = size_t(1) << i;
            const Keep bit = Keep(1) << position[i];
            for (size_t keep = 0; keep < half; keep++) as_given[half + keep] = as_given[keep] | bit;
        }
        for (size_t keep = 0; keep < totals_.size(); keep++)
            values[as_given[keep]] = as_double(totals_[keep]) / divisors_[keep];
    }

private:
    void find_totals(const DrawHand& hand) {
        const u32* places = scratch_.places.data();
        space_.places(hand, scratch_.places.data());
        if (space_.ordered && !space_.unlimited) {
            for (const Keep keep : space_.holds()) {
                draws_to_hold(space_, hand, keep, places, scratch_.terms);
                totals_[keep] = sum_of_terms();
            }
            return;
        }
        const size_t all = space_.all;
        Number* totals = totals_.data();
        for (size_t keep = 0; keep < all; keep++) {
            const u32 row = row_of_[places[keep]];
            if (!is_known_[row]) {
                of_row_[row] = total_at(places[keep]);
                is_known_[row] = true;
            }
            totals[keep] = of_row_[row];
        }
        totals[all] = total_at(places[all]);
        if (!space_.unlimited) leave_out_discards();
    }

    // Card by card, a hold that discards it loses the draws that would bring it back.
    void leave_out_discards() {
        Number* totals = totals_.data();
        const u8* drawn = space_.drawn_by_hold();
        const size_t holds = totals_.size();
        for (size_t bit = 1; bit < holds; bit *= 2) {
            for (size_t keep = 0; keep < holds; keep = (keep + bit + 1) & ~bit)
                totals[keep] -= totals[keep + bit] * drawn[keep];
        }
    }

    Number total_at(u32 place) {
        scratch_.terms.assign(1, {place, 1});
        return sum_of_terms();
    }

    Number sum_of_terms() {
        bytes_.clear();
        worth_.append_sum(scratch_.terms, bytes_);
        require(bytes_.size() >= 2 * sizeof(Number), "the totals are narrower than that");
        Number sum;
        std::memcpy(static_cast<void*>(&sum), bytes_.data(), sizeof sum);
        return sum;
    }

    const DrawTotals& worth_;
    const DrawSpace& space_;
    const std::vector<u32>& row_of_;
    std::vector<Number> of_row_;  // fetched on first use, so that a few hands cost little
    std::vector<u8> is_known_;
    DrawScratch scratch_;
    std::vector<u8> bytes_;
    // By hold:
    std::vector<Number> totals_;
    std::vector<Keep> as_given_;
    std::vector<double> divisors_;
};

template <class Number>
void write_values(const DrawTotals& worth, const PartRows& parts,
                  const std::vector<double>& divisors, const u8* cards, size_t rows, double* values,
                  Job& job) {
    constexpr size_t RUN = 512;
    const size_t size = size_t(worth.space().size);
    PerWorker<HoldValuer<Number>> valuers(job);
    job.run((rows + RUN - 1) / RUN, [&](int worker, size_t run) {
        job.report(worker, double(run * RUN) / double(rows));
        HoldValuer<Number>& valuer = valuers.get(worker, worth, parts, divisors);
        for (size_t row = run * RUN; row < std::min(rows, (run + 1) * RUN); row++)
            valuer.write(cards + row * size, values + (row << size));
    });
}

void hold_values(const DrawTotals& worth, const PartRows& parts, size_t width,
                 const std::vector<double>& divisors, nb::handle cards, nb::handle values,
                 int threads, nb::handle progress) {
    const Buffer from(cards);
    const Buffer to(values, Buffer::OUTPUT);
    const size_t size = size_t(worth.space().size);
    const size_t rows = from.size() / size;
    require(parts.space.get() == &worth.space(), "another game's parts");
    require(divisors.size() == size + 1, "a divisor is needed for each number of cards drawn");
    require(from.size() == rows * size, "the cards end in part of a hand");
    require(to.size() == (rows << size) * sizeof(double), "a value is needed for each hold");
    constexpr const auto& WIDTHS = DrawTotals::WIDTHS;
    auto write = write_values<Wide<WIDTHS[3] / 4>>;
    if (width == WIDTHS[2]) write = write_values<Wide<WIDTHS[2] / 4>>;
    if (width == WIDTHS[1]) write = write_values<Wide<WIDTHS[1] / 4>>;
    if (width == WIDTHS[0]) write = write_values<u64>;
    without_gil(threads, progress, [&](Job& job) {
        write(worth, parts, divisors, from.data(), rows, reinterpret_cast<double*>(to.data()), job);
    });
}

}  // namespace

void bind_hold_values(nb::module_& module) { module.def("hold_values", hold_values); }

}  // namespace hr
