#include "equity/hands.hpp"

#include <cmath>
#include <unordered_map>

namespace hr {
namespace {

// Calls visit(hand, weight in a, weight in b) for each hand of either, in order.
template <class Visit>
void each_of_both(const Hands& a, const Hands& b, Visit&& visit) {
    size_t i = 0;
    size_t j = 0;
    while (i < a.count() || j < b.count()) {
        int order = i == a.count() ? -1 : 1;
        if (i < a.count() && j < b.count()) order = std::memcmp(a[i], b[j], size_t(a.size()));
        visit(order >= 0 ? a[i] : b[j], order >= 0 ? a.weight(i) : 0, order <= 0 ? b.weight(j) : 0);
        i += order >= 0;
        j += order <= 0;
    }
}

double joined_weight(Hands::Join how, double first, double second) {
    if (how == Hands::Join::WITHOUT) return second > 0 ? 0 : first;
    return how == Hands::Join::HIGHER ? std::max(first, second) : std::min(first, second);
}

}  // namespace

SuitSplit SuitSplit::of(const Faces& faces, const u8* hand, int size) {
    u8 held[16] = {};
    SuitSplit split;
    for (int c = 0; c < size; c++) {
        const int count = ++held[faces.suit[hand[c]] & 15];
        split.suits += count == 1;
        split.longest = std::max(split.longest, count);
    }
    return split;
}

Hands::Hands(int size, size_t room) : size_(size), room_(room) {
    require(size >= 1 && size <= MAX_ROW && room < size_t(1) << 31, "bad size of hands");
    cards_.resize(room * size_t(size) + PADDING);
}

void Hands::add(const u8* hand, double weight) {
    if (weight == 0) return;
    require(count_ < room_ && weight > 0 && std::isfinite(weight), "bad weight");
    if (count_ && even() && weight != heaviest_) {
        weights_.reserve(room_);
        weights_.assign(count_, heaviest_);
    }
    if (!even()) weights_.push_back(weight);
    heaviest_ = std::max(heaviest_, weight);
    u8* to = cards_.data() + count_++ * size_t(size_);
    for (int c = 0; c < size_; c++) to[c] = hand[c];
}

size_t Hands::find(const u8* hand) const {
    size_t begin = 0;
    size_t end = count_;
    while (begin < end) {
        const size_t middle = (begin + end) / 2;
        // For a few cards, a call of memcmp costs more than the comparing.
        const auto [wanted, there] = std::mismatch(hand, hand + size_, (*this)[middle]);
        if (wanted == hand + size_) return middle;
        if (*there > *wanted)
            begin = middle + 1;
        else
            end = middle;
    }
    return ABSENT;
}

size_t Hands::find_renamed(const CardGrid& grid, const u8* cards, const Renaming& renaming) const {
    u8 hand[MAX_ROW];
    for (int c = 0; c < size_; c++) {
        hand[c] = renaming(grid, cards[c]);
        for (int at = c; at && hand[at - 1] < hand[at]; at--) std::swap(hand[at - 1], hand[at]);
    }
    return find(hand);
}

bool Hands::operator==(const Hands& other) const {
    if (count_ != other.count_) return false;
    if (!count_) return true;
    return size_ == other.size_ && heaviest_ == other.heaviest_ && weights_ == other.weights_ &&
           !std::memcmp(cards_.data(), other.cards_.data(), count_ * size_t(size_));
}

Hands Hands::joined(const Hands& other, Join how) const {
    require(size_ == other.size_, "the hands differ in size");
    size_t kept = 0;
    each_of_both(*this, other, [&](const u8*, double first, double second) {
        kept += joined_weight(how, first, second) > 0;
    });
    Hands result(size_, kept);
    each_of_both(*this, other, [&](const u8* hand, double first, double second) {
        result.add(hand, joined_weight(how, first, second));
    });
    return result;
}

std::string Hands::class_of(size_t i, const Faces& faces, bool with_split) const {
    const u8* hand = (*this)[i];
    std::string name;
    for (int c = 0; c < size_; c++) name += char(faces.rank[hand[c]]);
    if (with_split) {
        const SuitSplit split = SuitSplit::of(faces, hand, size_);
        name += char(split.suits);
        name += char(split.longest);
    }
    return name;
}

std::map<std::string, Hands::Class> Hands::classes(const Faces& faces, bool with_split) const {
    std::unordered_map<std::string, Class> found;
    for (size_t i = 0; i < count_; i++) {
        Class& here = found[class_of(i, faces, with_split)];
        here.weight = !here.count || here.weight == weight(i) ? weight(i) : 0;
        here.count++;
    }
    return {found.begin(), found.end()};
}

}  // namespace hr
