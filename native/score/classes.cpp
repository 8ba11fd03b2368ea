#include "score/classes.hpp"

namespace hr {
namespace {

// Calls `score_of(cards, size as a constant)` for each subset.
template <class ScoreOf>
HR_INLINE Score best_of(const u8* row, const std::vector<u8>& subsets, int size,
                        ScoreOf&& score_of) {
    return with_constant<1, MAX_PLAYING>(size, [&](auto constant) {
        constexpr int SIZE = constant();
        Score best = 0;
        for (size_t at = 0; at < subsets.size(); at += SIZE) {
            u8 cards[SIZE];
            for (int c = 0; c < SIZE; c++) cards[c] = row[subsets[at + c]];
            best = std::max(best, score_of(cards, constant));
        }
        return best;
    });
}

}  // namespace

Classifier::Classifier(const std::vector<Face>& faces, std::vector<Group> suit_groups)
    : groups(std::move(suit_groups)) {
    require(faces.size() <= MAX_FACES && groups.size() <= MAX_GROUPS, "too many faces or groups");
    auto bytes_of = [&](GroupSet looked_at) {
        u64 bytes = 0;
        for (size_t group = 0; group < groups.size(); group++)
            bytes |= u64(looked_at >> group & 1) << 8 * group;
        return bytes;
    };
    for (size_t group = 0; group < groups.size(); group++) {
        require(groups[group].need >= 1 && groups[group].need <= MAX_PLAYING, "bad need");
        start_ |= u64(128 - groups[group].need) << 8 * group;
    }
    for (int set = 0; set < 256; set++) flags_[set] = bytes_of(GroupSet(set)) << 7;
    for (size_t face = 0; face < faces.size(); face++) {
        key_[face] = faces[face].key;
        key_in_group_[face] = faces[face].key_in_group;
        groups_of_[face] = GroupSet(faces[face].groups & ((1 << groups.size()) - 1));
        counts_[face] = bytes_of(faces[face].groups);
    }
}

Classes::Classes(const Deck& deck, const Classifier& classifier, int size, Score top,
                 const std::vector<u64>& keys, const std::vector<Score>& values,
                 Positions positions)
    : classifier(classifier), size(size), top(top), deck_(deck), positions_(std::move(positions)) {
    require(size >= 1 && size <= MAX_PLAYING && top >= 0 && top < 1 << 30, "bad size or scale");
    require(keys.size() == values.size(), "as many values as keys are needed");
    const Score most = positional() ? check_positions() : top;
    // Sparse while that is cheap: a probe that goes on is a mispredicted branch.
    const size_t wanted = keys.size() < 50'000 ? keys.size() * 6 : keys.size() * 3 / 2;
    int bits = 4;
    while (size_t(1) << bits <= wanted) bits++;
    shift_ = 64 - bits;
    mask_ = (size_t(1) << bits) - 1;
    keys_.resize(mask_ + 1);
    values_.resize(mask_ + 1);
    for (size_t i = 0; i < keys.size(); i++) {
        require(keys[i] && values[i] >= 0 && values[i] <= most, "bad key or value");
        size_t at = keys[i] >> shift_;
        for (; keys_[at]; at = (at + 1) & mask_) require(keys_[at] != keys[i], "repeated key");
        keys_[at] = keys[i];
        values_[at] = values[i];
    }
}

// Returns the highest value that has positions.
Score Classes::check_positions() {
    require(positions_.weight.size() == size_t(size) * 256,
            "a weight is needed for each place and card");
    u64 highest = 0, count = 0;
    for (auto place = positions_.weight.begin(); place != positions_.weight.end(); place += 256)
        highest += *std::max_element(place, place + 256);
    require(highest < positions_.span, "a position is past the span");
    for (const u64 word : positions_.reachable) {
        positions_.before.push_back(u32(count));
        count += u64(count_bits(word));
    }
    require(count == u64(top), "the positions do not match the scale");
    return Score(std::min<u64>(positions_.reachable.size() * 64 / positions_.span, 1 << 30));
}

Score Classes::best_score(const u8* row, const std::vector<u8>& subsets) const {
    if (!positional()) return best_value(row, subsets, EVERY_GROUP);
    return best_of(row, subsets, size, [&](const u8* cards, auto count) {
        u32 position = 0;
        for (int c = 0; c < count(); c++) position += positions_.weight[size_t(256 * c + cards[c])];
        return positions_.score(find(classifier.key<count()>(cards)), position);
    });
}

Score Classes::best_value(const u8* row, const std::vector<u8>& subsets, GroupSet looked_at) const {
    if (looked_at == NO_GROUP) {
        return best_of(row, subsets, size, [&](const u8* cards, auto count) {
            u64 key = 0;
            for (int c = 0; c < count(); c++) key += classifier.key_of(cards[c]);
            return find(key);
        });
    }
    return best_of(row, subsets, size, [&](const u8* cards, auto count) {
        return find(classifier.key<count()>(cards, looked_at));
    });
}

u64 Classes::position_of(Score score) const {
    require(positional() && score >= 1 && score <= top, "no such position");
    const auto& before = positions_.before;
    const size_t word =
        size_t(std::lower_bound(before.begin(), before.end(), u32(score)) - before.begin() - 1);
    u64 bits = positions_.reachable[word];
    for (u32 n = before[word] + 1; n < u32(score); n++) bits &= bits - 1;
    return word * 64 + u64(lowest_bit(bits));
}

}  // namespace hr
