// The table that Python's compiler makes: from the class of a hand to its score.
#pragma once
#include "core/deck.hpp"

namespace hr {

constexpr int MAX_GROUPS = 8;
using GroupSet = u8;  // the groups that are looked at, a bit for each
constexpr GroupSet NO_GROUP = 0, EVERY_GROUP = 255;

// Gives two hands the same key when the rules cannot tell them apart. A key is the sum of the
// cards' keys, and of a key for each group of suits that is seen: one that holds enough cards.
class Classifier {
public:
    static constexpr int FORMAT = 2;  // raise it when keys change, so that caches are made again
    static constexpr size_t MAX_FACES = 512;

    struct Face {
        u64 key, key_in_group;
        GroupSet groups;  // those that count it
    };
    struct Group {
        int need;
        u64 salt;
    };

    Classifier(const std::vector<Face>& faces, std::vector<Group> groups);

    const std::vector<Group> groups;

    GroupSet groups_of(u8 card) const { return groups_of_[card]; }
    u64 key_of(u8 card) const { return key_[card]; }

    template <int N, class Card>
    HR_INLINE u64 key(const Card* cards, GroupSet looked_at = EVERY_GROUP) const {
        u64 sum = 0, counts = start_;
        for (int i = 0; i < N; i++) {
            sum += key_[cards[i]];
            counts += counts_[cards[i]];
        }
        for (u64 seen = counts & flags_[looked_at]; seen; seen &= seen - 1) {
            const int group = lowest_bit(seen) / 8;
            u64 inside = groups[size_t(group)].salt;
            for (int i = 0; i < N; i++)
                inside += key_in_group_[cards[i]] & (0 - u64(groups_of_[cards[i]] >> group & 1));
            sum += mix(inside);
        }
        return sum;
    }

private:
    u64 key_[MAX_FACES] = {}, key_in_group_[MAX_FACES] = {};
    GroupSet groups_of_[MAX_FACES] = {};
    // A byte for each group, whose top bit sets when it is seen; and those bits, for each set.
    u64 counts_[MAX_FACES] = {}, start_ = 0, flags_[256] = {};
};

// The last stage where ties go by position: numbers the reachable pairs of a class's value and
// the cards' position, with no gaps. A position is the sum of each card's weight at its place.
struct Positions {
    u32 span = 0;             // 0 where there is no such stage
    std::vector<u32> weight;  // [place * 256 + card]
    std::vector<u64> reachable;
    std::vector<u32> before;  // the set bits in all earlier words

    HR_INLINE Score score(Score value, u32 position) const {
        if (!value) return 0;
        const u64 at = u64(value - 1) * span + position;
        return Score(before[at >> 6]) + count_bits(reachable[at >> 6] << (63 - (at & 63)));
    }
};

class Classes {
public:
    Classes(const Deck& deck, const Classifier& classifier, int size, Score top,
            const std::vector<u64>& keys, const std::vector<Score>& values, Positions positions);

    const Classifier classifier;
    const int size;
    const Score top;  // the highest score

    const Deck& deck() const { return deck_; }
    bool positional() const { return positions_.span != 0; }
    const Positions& positions() const { return positions_; }

    // A class's score or, where ties go by position, its value. 0 for a class that no hand has.
    HR_INLINE Score find(u64 key) const {
        for (size_t at = key >> shift_;; at = (at + 1) & mask_)
            if (keys_[at] == key || !keys_[at]) return values_[at];
    }

    // The definition of a score: the best over these subsets of the row, each of `size` places.
    Score best_score(const u8* row, const std::vector<u8>& subsets) const;
    // The same before the last stage, and looking at only some groups.
    Score best_value(const u8* row, const std::vector<u8>& subsets, GroupSet looked_at) const;

    // The inverse of the numbering: (value - 1) * span + position.
    u64 position_of(Score score) const;

private:
    Score check_positions();

    const Deck deck_;
    std::vector<u64> keys_;
    std::vector<Score> values_;
    size_t mask_;
    int shift_;
    Positions positions_;
};

}  // namespace hr
