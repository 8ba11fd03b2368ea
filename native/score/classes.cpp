#include "score/classes.hpp"

namespace hr {

Classifier::Classifier(const Deck& deck, int suited, bool named)
    : deck(deck), suited(suited), named(named) {
    require(suited >= 0 && suited <= MAX_PLAYING && !(named && suited), "bad sight");
    u64 every_suit = 0;
    if (suited)
        for (int suit = 0; suit < deck.suits; suit++) every_suit |= u64(1) << 8 * suit;
    bias_ = every_suit * u64(128 - suited);
    for (const u8 card : deck.cards) {
        if (deck.wild[card]) {
            card_key_[card] = mix(mix(MAX_RANKS * MAX_SUITS));
            suit_count_[card] = every_suit;
        } else {
            card_key_[card] = natural_key_[card] =
                mix(mix(deck.rank[card] * MAX_SUITS + named * deck.suit[card]));
            suit_count_[card] = every_suit & u64(1) << 8 * deck.suit[card];
        }
    }
}

Classes::Classes(const Classifier& classifier, int size, Score top, const std::vector<u64>& keys,
                 const std::vector<Score>& values, Positions positions)
    : classifier(classifier), size(size), top(top), positions_(std::move(positions)) {
    require(size >= 1 && size <= MAX_PLAYING && top >= 0 && top < 1 << 30, "bad size or scale");
    require(keys.size() == values.size(), "as many values as keys are needed");
    Score most = top;
    if (positional()) {
        require(positions_.base <= MAX_RANKS + 1, "too many digits");
        for (const u8 digit : positions_.digit)
            require(digit < positions_.base, "digit past its base");
        u64 span = 1, count = 0;
        for (int i = 0; i < size; i++) span *= positions_.base;
        for (const u64 word : positions_.reachable)
            positions_.before.push_back(u32(count)), count += count_bits(word);
        require(count == u64(top), "the positions do not match the scale");
        most = Score(std::min<u64>(positions_.reachable.size() * 64 / span, 1 << 30));
    }
    // Sparse while that is cheap: a probe that goes on is a mispredicted branch.
    const size_t wanted = keys.size() < 50'000 ? keys.size() * 6 : keys.size() * 3 / 2;
    int bits = 4;
    while (size_t(1) << bits <= wanted) bits++;
    shift_ = 64 - bits, mask_ = (size_t(1) << bits) - 1;
    keys_.resize(mask_ + 1), values_.resize(mask_ + 1);
    for (size_t i = 0; i < keys.size(); i++) {
        require(keys[i] && values[i] >= 0 && values[i] <= most, "bad key or value");
        size_t at = keys[i] >> shift_;
        for (; keys_[at]; at = (at + 1) & mask_) require(keys_[at] != keys[i], "repeated key");
        keys_[at] = keys[i], values_[at] = values[i];
    }
}

u64 Classes::position_of(Score score) const {
    require(positional() && score >= 1 && score <= top, "no such position");
    const auto& before = positions_.before;
    const size_t word =
        std::lower_bound(before.begin(), before.end(), u32(score)) - before.begin() - 1;
    u64 bits = positions_.reachable[word];
    for (u32 n = before[word] + 1; n < u32(score); n++) bits &= bits - 1;
    return word * 64 + lowest_bit(bits);
}

}  // namespace hr
