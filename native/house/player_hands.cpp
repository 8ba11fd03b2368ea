#include "house/player_hands.hpp"

#include <numeric>

namespace hr::house {

PlayerHands::PlayerHands(Cards known) : known_(std::move(known)) {}

PlayerHands::PlayerHands(const Game& game, const Symmetry& symmetry, Job& job) {
    const Deck& deck = game.player->deck();
    enter(game, Hands::every(deck, game.player->own, job));
    for (const Renaming& renaming : symmetry.renamings()) {
        std::vector<u32>& table = renamed_[key_of(renaming)];
        table.resize(count());
        for (u32 hand = 0; hand < count(); hand++) {
            if (hand % 4096 == 0) job.report_again();
            table[hand] = field_->find(deck.grid, cards(hand), renaming);
        }
    }
}

PlayerHands::PlayerHands(const Game& game, const View& view) {
    const Deck& deck = game.player->deck();
    const int size = game.player->own;
    require(size <= 8, "the hands are too large");
    const DealIndex index(deck.grid, view.left, deck.unlimited, view.symmetry, {size});
    // A hand's falling cards are the digits of its key, so keys sort as a field's hands do.
    std::vector<std::pair<u64, u32>> classes(index.size());
    for (u64 number = 0; number < index.size(); number++) {
        u8 hand[MAX_ROW];
        index.cards(number, hand);
        for (int end = 1; end < size; end++)
            for (int c = end; c > 0 && hand[c - 1] < hand[c]; c--) std::swap(hand[c - 1], hand[c]);
        u64 key = 0;
        for (int c = 0; c < size; c++) key = key << 8 | hand[c];
        const u64 copies = u64(ways_to_deal(hand, size, view.left, deck.unlimited));
        classes[number] = {key, u32(index.ways(number) / copies)};
    }
    std::sort(classes.begin(), classes.end());
    const auto hands = std::make_shared<Hands>(size, classes.size());
    for (auto it = classes.rbegin(); it != classes.rend(); ++it) {
        u8 hand[MAX_ROW];
        for (int c = 0; c < size; c++) hand[c] = u8(it->first >> 8 * (size - 1 - c));
        hands->add(hand, 1);
    }
    for (const auto& [key, members] : classes) stands_for_.push_back(members);
    enter(game, hands);
}

void PlayerHands::enter(const Game& game, std::shared_ptr<const Hands> hands) {
    Deck deck = game.player->deck();
    unlimited_ = deck.unlimited;
    // Only a sweep must tell copies apart. With none, one entry for each hand will do, which is
    // what a field gives an unlimited deck.
    if (!game.unseen() && !deck.single) {
        deck.unlimited = true;
        for (const u8 card : deck.cards) deck.supply[card] = 1;
    }
    field_.emplace(deck, std::move(hands));
    unchanged_.resize(field_->hand_count());
    std::iota(unchanged_.begin(), unchanged_.end(), 0);
}

u64 PlayerHands::ways(u32 hand, const View& view) const {
    if (!field_) return 1;
    return u64(ways_to_deal(cards(hand), field_->size, view.left, unlimited_));
}

}  // namespace hr::house
