// Lists the hands that fit some patterns, card by card from the highest. Each step keeps only the
// patterns that can still be met, so the work follows the hands found and not the size of the deck.
#include <cmath>

#include "equity/hands.hpp"

namespace hr {
namespace {

class PatternSearch {
public:
    PatternSearch(const Faces& faces, int size, const std::vector<HandPattern>& patterns, Job& job)
        : faces_(faces), size_(size), job_(job) {
        for (int card = NO_CARD - 1; card >= 0; card--)
            if (faces.supply[card]) cards_.push_back(u8(card));
        for (auto pattern = patterns.rbegin(); pattern != patterns.rend(); ++pattern) {
            const int slots = int(pattern->slots.size());
            require(slots <= size, "a pattern has too many cards");
            open_[0].push_back({&*pattern, (1u << slots) - 1, slots});
        }
    }

    // Calls visit(hand, weight) in order, until it returns false.
    template <class Visit>
    bool each(Visit&& visit, int held = 0, size_t from = 0, int copies_of_last = 0) {
        if (++steps_ % 1024 == 0) job_.report(0, done_);
        for (size_t at = from; at < cards_.size(); at++) {
            const int copies = at == from ? copies_of_last + 1 : 1;
            if (copies > faces_.supply[cards_[at]]) continue;
            hand_[held] = cards_[at];
            if (!held) done_ = 1 - std::pow(1 - double(at) / double(cards_.size()), size_);
            if (held + 1 == size_) {
                const double weight = weight_of_hand();
                if (weight > 0 && !visit(hand_, weight)) return false;
            } else if (narrow(held) && !each(visit, held + 1, at, copies)) {
                return false;
            }
        }
        return true;
    }

private:
    struct Open {
        const HandPattern* pattern;
        u32 unmet;  // a bit for each slot
        int wanted;
    };

    // Gives the card to the narrowest slot that takes it. False if a slot is then out of reach.
    static HR_INLINE bool meet(Open& open, u8 card) {
        bool given = false;
        for (u32 bits = open.unmet; bits; bits &= bits - 1) {
            const int index = lowest_bit(bits);
            const HandPattern::Slot slot = open.pattern->slots[size_t(index)];
            if (card < slot.lowest) return false;
            if (given || card > slot.highest) continue;
            given = true;
            open.unmet ^= 1u << index;
            open.wanted--;
        }
        return true;
    }

    // Whether any hand that starts with the cards so far can have a weight.
    bool narrow(int last) {
        std::vector<Open>& next = open_[last + 1];
        next.clear();
        bool any_weight = false;
        for (Open open : open_[last]) {
            if (!meet(open, hand_[last]) || open.wanted > size_ - last - 1) continue;
            next.push_back(open);
            any_weight |= open.pattern->weight > 0;
            // It takes every hand from here on, so earlier patterns have no say.
            if (!open.wanted && !open.pattern->split.suits && !open.pattern->unpaired) break;
        }
        return any_weight;
    }

    HR_INLINE double weight_of_hand() const {
        for (Open open : open_[size_ - 1])
            if (meet(open, hand_[size_ - 1]) && !open.wanted && has_shape(*open.pattern))
                return open.pattern->weight;
        return 0;
    }

    bool has_shape(const HandPattern& pattern) const {
        for (int c = 1; pattern.unpaired && c < size_; c++)
            if (faces_.rank[hand_[c]] == faces_.rank[hand_[c - 1]]) return false;
        if (!pattern.split.suits) return true;
        const SuitSplit split = SuitSplit::of(faces_, hand_, size_);
        return split.suits == pattern.split.suits && split.longest == pattern.split.longest;
    }

    const Faces& faces_;
    const int size_;
    Job& job_;
    std::vector<u8> cards_;
    std::vector<Open> open_[MAX_ROW];  // after each number of cards, the last pattern first
    u8 hand_[MAX_ROW] = {};
    u32 steps_ = 0;
    double done_ = 0;  // the share of all hands that start with a higher card
};

}  // namespace

std::shared_ptr<Hands> Hands::fitting(const Faces& faces, int size,
                                      const std::vector<HandPattern>& patterns, size_t most,
                                      Job& job) {
    require(size >= 1 && size <= MAX_ROW, "bad size of hands");
    // One search counts the hands, and a second lists them.
    Job counting = job.part(0, 0, 0.5);
    size_t count = 0;
    if (!PatternSearch(faces, size, patterns, counting).each([&](const u8*, double) {
            return ++count <= most;
        }))
        return nullptr;
    auto hands = std::make_shared<Hands>(size, count);
    Job listing = job.part(0, 0.5, 0.5);
    PatternSearch(faces, size, patterns, listing).each([&](const u8* hand, double weight) {
        hands->add(hand, weight);
        return true;
    });
    return hands;
}

std::shared_ptr<Hands> Hands::every(const Deck& deck, int size, Job& job) {
    Faces faces;
    for (const u8 card : deck.cards)
        faces.supply[card] = deck.unlimited ? MAX_ROW : deck.supply[card];
    const std::shared_ptr<Hands> hands = fitting(faces, size, {{{}, {}, false, 1}}, 1 << 26, job);
    require(bool(hands), "too many hands");
    return hands;
}

}  // namespace hr
