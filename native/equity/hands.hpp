// Sets of hands of any one size, each with a weight.
#pragma once
#include <map>
#include <string>

#include "core/job.hpp"
#include "symmetry/symmetry.hpp"

namespace hr {

// A deck by card number, as far as patterns see it. It needs no compiled rules.
struct Faces {
    u8 rank[256] = {};
    u8 suit[256] = {};    // below 16
    u8 supply[256] = {};  // MAX_ROW or more stands for any number
};

// How a hand's cards fall into suits. Both are 0 in a pattern that does not mind.
struct SuitSplit {
    int suits = 0;
    int longest = 0;

    static SuitSplit of(const Faces& faces, const u8* hand, int size);
};

// The hands that have a different card for each slot.
struct HandPattern {
    struct Slot {
        u8 lowest;
        u8 highest;
    };
    std::vector<Slot> slots;  // two that overlap are nested, and the narrower comes first
    SuitSplit split;
    bool unpaired;
    double weight;
};

// A hand's cards fall, and so do the hands.
class Hands {
public:
    enum class Join { HIGHER, LOWER, WITHOUT };
    struct Class {
        size_t count = 0;
        double weight = 0;  // 0 where the hands differ in it
    };
    // A word may be loaded from any card.
    static constexpr size_t PADDING = 4;
    static constexpr size_t ABSENT = ~size_t(0);

    // With room for this many hands.
    Hands(int size, size_t room);

    // A hand takes the weight of the last pattern that it fits. Gives null past `most` hands.
    static std::shared_ptr<Hands> fitting(const Faces& faces, int size,
                                          const std::vector<HandPattern>& patterns, size_t most,
                                          Job& job);

    static std::shared_ptr<Hands> every(const Deck& deck, int size, Job& job);

    // Hands are added in order. One of no weight is left out.
    void add(const u8* hand, double weight);

    int size() const { return size_; }
    size_t count() const { return count_; }
    const u8* operator[](size_t i) const { return cards_.data() + i * size_t(size_); }
    bool even() const { return weights_.empty(); }
    double weight(size_t i) const { return even() ? heaviest_ : weights_[i]; }
    // Only ratios matter in a deal, and tiny weights would vanish when multiplied together.
    double relative_weight(size_t i) const { return weight(i) / heaviest_; }

    size_t find(const u8* hand) const;
    // Takes the cards in any order.
    size_t find_renamed(const CardGrid& grid, const u8* cards, const Renaming& renaming) const;
    // Keeps the swaps that turn every hand into one of the same weight, which is `weight_of(i)`.
    template <class WeightOf>
    Symmetry narrow(const Symmetry& symmetry, const CardGrid& grid, WeightOf&& weight_of) const {
        return symmetry.where([&](int one, int other) {
            Renaming swap;
            std::swap(swap.to[size_t(one)], swap.to[size_t(other)]);
            for (size_t i = 0; i < count_; i++) {
                const size_t image = find_renamed(grid, (*this)[i], swap);
                if (image == ABSENT || weight_of(image) != weight_of(i)) return false;
            }
            return true;
        });
    }
    Symmetry narrow(const Symmetry& symmetry, const CardGrid& grid) const {
        return narrow(symmetry, grid, [this](size_t i) { return weight(i); });
    }

    bool operator==(const Hands& other) const;
    Hands joined(const Hands& other, Join how) const;

    template <class Keep>
    Hands where(Keep&& keep) const {
        size_t kept = 0;
        for (size_t i = 0; i < count_; i++) kept += keep(i);
        Hands result(size_, kept);
        for (size_t i = 0; i < count_; i++)
            if (keep(i)) result.add((*this)[i], weight(i));
        return result;
    }

    // A hand's class is its ranks, followed by its split of suits if that is asked for.
    std::string class_of(size_t i, const Faces& faces, bool with_split) const;
    std::map<std::string, Class> classes(const Faces& faces, bool with_split) const;

private:
    int size_;
    size_t room_;
    size_t count_ = 0;
    double heaviest_ = 0;
    std::vector<u8> cards_;
    std::vector<double> weights_;  // empty while they are all equal
};

// The ways to deal a hand from the cards left. Unlimited cards are counted as sequences.
HR_INLINE double ways_to_deal(const u8* hand, int size, const u8* left, bool unlimited) {
    double ways = 1;
    int before = 0;  // copies of this card in the hand
    for (int c = 0; c < size; c++) {
        before = c && hand[c] == hand[c - 1] ? before + 1 : 0;
        const int copies = left[hand[c]];
        if (copies <= (unlimited ? 0 : before)) return 0;
        ways *= unlimited ? c + 1 : copies - before;
        if (before) ways /= before + 1;
    }
    return ways;
}

}  // namespace hr
