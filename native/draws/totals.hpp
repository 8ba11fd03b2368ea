// For every part of a hand, the sum of a row of numbers over all the draws that complete it.
#pragma once
#include "draws/exclusion.hpp"
#include "draws/outcomes.hpp"
#include "draws/parts.hpp"

namespace hr {

// What one thread needs to work on a hand.
struct DrawScratch {
    explicit DrawScratch(const DrawSpace& space) : places(space.all + size_t(1)) {}

    std::vector<u32> places;
    std::vector<Term> terms;
};

// Rows cross to Python as bytes: unsigned numbers of one width, lowest byte first.
class DrawTotals {
public:
    virtual ~DrawTotals() = default;

    // `rows` has `columns` numbers of `width` bytes for each outcome.
    static std::shared_ptr<DrawTotals> make(std::shared_ptr<const PartRows> parts,
                                            std::shared_ptr<const HandOutcomes> outcomes,
                                            const std::vector<u8>& rows, size_t columns,
                                            size_t width, Job& job);
    static constexpr size_t WIDTHS[] = {8, 16, 32, 128};

    virtual const DrawSpace& space() const = 0;

    // Appends the sum of these terms' rows.
    virtual void append_sum(const std::vector<Term>& terms, std::vector<u8>& out) const = 0;

    // The hold whose first column has the highest mean, and among those the lowest in its second.
    // It leaves the places of the hand's parts in `scratch`.
    virtual Keep best_hold(const DrawHand& hand, DrawScratch& scratch) const = 0;

    // The totals one draw earlier, if each hand then holds what is best by `worth`.
    virtual std::shared_ptr<DrawTotals> one_draw_earlier(const DrawTotals& worth,
                                                         Job& job) const = 0;

    // The sum over every deal and draw, if each deal holds what is best by `worth`.
    virtual std::vector<u8> over_deals(const DistinctDeals& deals, const DrawTotals& worth,
                                       Job& job) const = 0;
};

}  // namespace hr
