// Hands that are the same but for the names of their suits are worked out once.
#pragma once
#include "draws/space.hpp"
#include "symmetry/symmetry.hpp"

namespace hr {

// Which row of a table each part of a hand has. The parts of one class share a row.
struct PartRows {
    // The grid is of the space's own cards, counted from 0.
    PartRows(std::shared_ptr<const DrawSpace> space, const CardGrid& grid, const Symmetry& symmetry,
             Job& job);

    // The part that stands for the class of this one.
    PartialHand standard(const PartialHand& part) const;

    std::shared_ptr<const DrawSpace> space;
    CardGrid grid;
    Symmetry symmetry;
    std::vector<u32> row_of;    // by place
    std::vector<u32> place_of;  // by row: the part that stands for the others
};

// One whole hand of each class.
struct DistinctDeals {
    struct Entry {
        DrawHand hand;
        u64 ways;  // to deal the class, in order
    };

    DistinctDeals(const PartRows& parts, Job& job);

    std::shared_ptr<const DrawSpace> space;
    std::vector<Entry> entries;
};

}  // namespace hr
