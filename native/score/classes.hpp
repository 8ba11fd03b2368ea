// The table that Python's compiler makes: from the class of a hand to its score.
#pragma once
#include "core/deck.hpp"

namespace hr {

// Gives two hands the same key when the rules cannot tell them apart.
class Classifier {
public:
    static constexpr int FORMAT =
        1;  // raise it when the keys change, so that cached tables are made again

    // A suit is seen once its cards and the wild cards number `suited` (0: never).
    // With `named`, every card is told from every other.
    Classifier(const Deck& deck, int suited, bool named);

    const Deck deck;
    const int suited;
    const bool named;

    // The key of a hand in which no suit is seen is the sum of these.
    u64 card_key(u8 card) const { return card_key_[card]; }
    static u64 seen_suit_key(u64 sum_of_its_cards) { return mix(sum_of_its_cards); }

    template <int N>
    HR_INLINE u64 key(const u8* cards) const {
        u64 sum = 0, counts = bias_;
        for (int i = 0; i < N; i++) sum += card_key_[cards[i]], counts += suit_count_[cards[i]];
        for (u64 seen = counts & 0x8080808080808080; seen; seen &= seen - 1) {
            const u64 lane = u64(1) << (lowest_bit(seen) - 7);
            u64 in_suit = 0;
            for (int i = 0; i < N; i++)
                in_suit += natural_key_[cards[i]] & (0 - u64(suit_count_[cards[i]] == lane));
            sum += seen_suit_key(in_suit);
        }
        return sum;
    }

private:
    u64 card_key_[256] = {}, natural_key_[256] = {};
    u64 suit_count_[256] = {},
        bias_ = 0;  // a byte for each suit, whose top bit sets when it is seen
};

// Where ties go by position: numbers the reachable pairs of class value and digits, with no gaps.
struct Positions {
    u64 base = 0;
    u8 digit[256] = {};
    std::vector<u64> reachable;
    std::vector<u32> before;  // the set bits in all earlier words
};

class Classes {
public:
    Classes(const Classifier& classifier, int size, Score top, const std::vector<u64>& keys,
            const std::vector<Score>& values, Positions positions);

    const Classifier classifier;
    const int size;
    const Score top;  // the highest score

    const Deck& deck() const { return classifier.deck; }
    bool positional() const { return positions_.base != 0; }

    // 0 for a class that no hand has.
    HR_INLINE Score find(u64 key) const {
        for (size_t at = key >> shift_;; at = (at + 1) & mask_)
            if (keys_[at] == key || !keys_[at]) return values_[at];
    }

    template <int N>
    HR_INLINE Score score(const u8* cards) const {
        const Score value = find(classifier.key<N>(cards));
        if (!positional() || !value) return value;
        u64 at = u64(value - 1);
        for (int i = 0; i < N; i++) at = at * positions_.base + positions_.digit[cards[i]];
        const u64 up_to_here = positions_.reachable[at >> 6] << (63 - (at & 63));
        return Score(positions_.before[at >> 6]) + count_bits(up_to_here);
    }

    // The inverse of the numbering: (class value - 1) * base^size + digits.
    u64 position_of(Score score) const;

private:
    std::vector<u64> keys_;
    std::vector<Score> values_;
    size_t mask_;
    int shift_;
    Positions positions_;
};

}  // namespace hr
