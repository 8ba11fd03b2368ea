#include "draws/totals.hpp"

#include "draws/wide.hpp"

namespace hr {
namespace {

// Takes each of the first CARDS cards of a hand out of the deck, for the holds that discard it.
template <int CARDS, class Number>
void exclude_discards(Number* __restrict totals, const u8* __restrict drawn) {
    if constexpr (CARDS > 0) {
        constexpr int HALF = 1 << (CARDS - 1);
        exclude_discards<CARDS - 1>(totals, drawn);
        exclude_discards<CARDS - 1>(totals + HALF, drawn + HALF);
        for (int keep = 0; keep < HALF; keep++) totals[keep] -= totals[HALF + keep] * drawn[keep];
    }
}

template <class Number>
class Totals final : public DrawTotals {
public:
    // `rows` are those of the outcomes.
    Totals(std::shared_ptr<const PartRows> parts, std::shared_ptr<const HandOutcomes> outcomes,
           const std::vector<Number>& rows, size_t columns, Job& job)
        : parts_(std::move(parts)),
          outcomes_(std::move(outcomes)),
          space_(*outcomes_->space),
          first_whole_(space_.first_whole()),
          part_rows_(parts_->place_of.size()),
          columns_(columns),
          rows_(part_rows_ * columns + rows.size()) {
        require(parts_->space == outcomes_->space, "another game's outcomes");
        require(rows.size() == outcomes_->count * columns, "a row is needed for each outcome");
        std::copy(rows.begin(), rows.end(), rows_.begin() + part_rows_ * columns);
        for (size_t outcome = 0; outcome < outcomes_->count; outcome++)
            spans_.push_back(span_of(&rows[outcome * columns]));
        each_part_row(job, [&](const PartialHand& part, size_t row) {
            add_extensions(part, &rows_[row * columns_]);
        });
    }

    const DrawSpace& space() const override { return space_; }

    void append_sum(const std::vector<Term>& terms, std::vector<u8>& out) const override {
        std::vector<Number> sum(columns_);
        add_terms(terms, 1, sum.data());
        append(sum, out);
    }

    Keep best_hold(const DrawHand& hand, DrawScratch& scratch) const override {
        require(columns_ >= 2, "a value and its square are needed");
        space_.places(hand, scratch.places.data());
        thread_local std::vector<Number> storage;
        storage.resize(scratch.places.size());
        Number* values = storage.data();
        find_values(hand, scratch, values);
        Number top{};
        const Keep none = space_.all + 1;
        // A hold that the deck cannot fill has no weight.
        for (Keep keep = 0; keep < none; keep++) {
            values[keep] = values[keep] * space_.weight(keep);
            top = std::max(top, values[keep]);
        }
        Keep best = none;
        for (const Keep keep : space_.holds()) {
            if (!(values[keep] == top)) continue;
            if (best == none || square(hand, keep, scratch) < square(hand, best, scratch))
                best = keep;
        }
        return best;
    }

    std::shared_ptr<DrawTotals> one_draw_earlier(const DrawTotals& worth, Job& job) const override {
        require(space_.unlimited && &worth.space() == &space_, "cannot draw again");
        // A hand's outcome is now the row of its best hold.
        auto next = std::make_shared<HandOutcomes>(*outcomes_);
        next->count = rows_.size() / columns_;
        space_.each_run(space_.all, job, [&](int, PartialHand hand, u32 place, u32 count) {
            DrawScratch scratch(space_);
            for (u32 i = 0; i < count; i++) {
                const Keep best = worth.best_hold(hand.card, scratch);
                next->of_hand[place + i - first_whole_] = u32(row_number(scratch.places[best]));
                space_.advance(hand);
            }
        });
        std::vector<Number> rows = rows_;
        const auto weigh = [&](size_t row, Keep keep) {
            for (size_t i = row * columns_; i < (row + 1) * columns_; i++)
                rows[i] = rows[i] * space_.weight(keep);
        };
        each_part_row(job, [&](const PartialHand& part, size_t row) { weigh(row, part.slots); });
        for (size_t row = part_rows_; row < next->count; row++) weigh(row, space_.all);
        return std::make_shared<Totals>(parts_, std::move(next), rows, columns_, job);
    }

    std::vector<u8> over_deals(const DistinctDeals& deals, const DrawTotals& worth,
                               Job& job) const override {
        require(deals.space.get() == &space_ && &worth.space() == &space_, "another game's deals");
        constexpr size_t RUN = 512;
        const size_t count = deals.entries.size();
        PerWorker<std::vector<Number>> sums(job);
        job.run((count + RUN - 1) / RUN, [&](int worker, size_t run) {
            job.report(worker, double(run * RUN) / double(count));
            DrawScratch scratch(space_);
            std::vector<Number> sum(columns_);
            std::vector<Number> one(columns_);
            for (size_t i = run * RUN; i < std::min(count, (run + 1) * RUN); i++) {
                const auto& [hand, ways] = deals.entries[i];
                const Keep best = worth.best_hold(hand, scratch);
                draws_to_hold(space_, hand, best, scratch.places.data(), scratch.terms);
                std::fill(one.begin(), one.end(), Number{});
                add_terms(scratch.terms, space_.weight(best), one.data());
                add_row(one.data(), ways, sum.data());
            }
            add_row(sum.data(), 1, sums.get(worker, columns_).data());
        });
        std::vector<Number> total(columns_);
        sums.each([&](const std::vector<Number>& sum) { add_row(sum.data(), 1, total.data()); });
        std::vector<u8> out;
        append(total, out);
        return out;
    }

private:
    // The columns outside which a row is 0. A row that counts one category has just one.
    struct Span {
        u8 first;
        u8 past;
    };

    Span span_of(const Number* row) const {
        Span span{0, u8(columns_)};
        while (span.past > 1 && row[span.past - 1] == Number{}) span.past--;
        while (span.first + 1 < span.past && row[span.first] == Number{}) span.first++;
        return span;
    }

    // A part comes after all its extensions.
    template <class Visit>
    void each_part_row(Job& job, Visit&& visit) const {
        for (const Keep slots : space_.shapes())
            space_.each_run(slots, job, [&](int, PartialHand part, u32 first, u32 count) {
                for (u32 place = first; place < first + count; place++) {
                    const u32 row = parts_->row_of[place];
                    if (parts_->place_of[row] == place) visit(part, row);
                    space_.advance(part);
                }
            });
    }

    size_t row_number(u32 place) const {
        if (place < first_whole_) return parts_->row_of[place];
        return part_rows_ + outcomes_->of_hand[place - first_whole_];
    }
    const Number* row(u32 place) const { return &rows_[row_number(place) * columns_]; }

    static void append(const std::vector<Number>& numbers, std::vector<u8>& out) {
        const u8* bytes = reinterpret_cast<const u8*>(numbers.data());
        out.insert(out.end(), bytes, bytes + numbers.size() * sizeof(Number));
    }

    void add_row(const Number* from, u64 times, Number* sum) const {
        for (size_t column = 0; column < columns_; column++) sum[column] += from[column] * times;
    }

    static void add_term(const Number& number, i64 times, Number& sum) {
        if constexpr (std::is_integral_v<Number>)
            sum += number * u64(times);
        else if (times < 0)
            sum -= number * u64(-times);
        else
            sum += number * u64(times);
    }

    // `sum` starts at 0.
    void add_terms(const std::vector<Term>& terms, u64 weight, Number* sum) const {
        const size_t columns = columns_;
        for (const Term& term : terms) {
            const Number* from = row(term.place);
            for (size_t column = 0; column < columns; column++)
                add_term(from[column], term.times, sum[column]);
        }
        for (size_t column = 0; column < columns; column++) sum[column] = sum[column] * weight;
    }

    void add_extensions(const PartialHand& part, Number* sum) const {
        u32 places[256];
        u32 copies[256];
        space_.extensions(part, places, copies);
        const int cards = space_.cards;
        if (part.count + 1 < space_.size) {
            for (int card = 0; card < cards; card++) add_row(row(places[card]), copies[card], sum);
            return;
        }
        const size_t columns = columns_;
        const size_t first_whole = first_whole_;
        const u32* outcome_of = outcomes_->of_hand.data();
        const Number* outcome_rows = &rows_[part_rows_ * columns];
        for (int card = 0; card < cards; card++) {
            const size_t outcome = outcome_of[places[card] - first_whole];
            const Span span = spans_[outcome];
            for (size_t column = span.first; column < span.past; column++)
                sum[column] += outcome_rows[outcome * columns + column] * copies[card];
        }
    }

    Number column_total(const DrawHand& hand, Keep keep, int column, DrawScratch& scratch) const {
        draws_to_hold(space_, hand, keep, scratch.places.data(), scratch.terms);
        Number sum{};
        for (const Term& term : scratch.terms) add_term(row(term.place)[column], term.times, sum);
        return sum;
    }

    Number square(const DrawHand& hand, Keep keep, DrawScratch& scratch) const {
        return column_total(hand, keep, 1, scratch) * space_.weight(keep);
    }

    // The first column's total for every hold.
    void find_values(const DrawHand& hand, DrawScratch& scratch, Number* values) const {
        if (space_.ordered) {
            for (const Keep keep : space_.holds())
                values[keep] = column_total(hand, keep, 0, scratch);
            return;
        }
        const Keep all = space_.all;
        const u32* places = scratch.places.data();
        const u32* row_of = parts_->row_of.data();
        const Number* rows = rows_.data();
        const size_t columns = columns_;
        for (Keep keep = 0; keep < all; keep++) values[keep] = rows[row_of[places[keep]] * columns];
        values[all] = *row(places[all]);
        if (space_.unlimited) return;
        with_constant<1, MAX_ROW>(space_.size, [&](auto cards) {
            exclude_discards<decltype(cards)::value>(values, space_.drawn_by_hold());
        });
    }

    const std::shared_ptr<const PartRows> parts_;
    const std::shared_ptr<const HandOutcomes> outcomes_;
    const DrawSpace& space_;
    const size_t first_whole_;
    const size_t part_rows_;
    const size_t columns_;
    std::vector<Number> rows_;  // those of the parts, and then one for each outcome
    std::vector<Span> spans_;   // by outcome
};

}  // namespace

std::shared_ptr<DrawTotals> DrawTotals::make(std::shared_ptr<const PartRows> parts,
                                             std::shared_ptr<const HandOutcomes> outcomes,
                                             const std::vector<u8>& bytes, size_t columns,
                                             size_t width, Job& job) {
    require(columns >= 1 && columns <= 255, "bad number of columns");
    const auto make_of = [&](auto zero) -> std::shared_ptr<DrawTotals> {
        using Number = decltype(zero);
        require(width == sizeof(Number), "no numbers have this width");
        require(!bytes.empty() && bytes.size() % width == 0, "the rows end in part of a number");
        std::vector<Number> rows(bytes.size() / width);
        std::memcpy(static_cast<void*>(rows.data()), bytes.data(), bytes.size());
        return std::make_shared<Totals<Number>>(parts, outcomes, rows, columns, job);
    };
    if (width == WIDTHS[0]) return make_of(u64{});
    if (width == WIDTHS[1]) return make_of(Wide<WIDTHS[1] / 4>{});
    if (width == WIDTHS[2]) return make_of(Wide<WIDTHS[2] / 4>{});
    return make_of(Wide<WIDTHS[3] / 4>{});
}

}  // namespace hr
