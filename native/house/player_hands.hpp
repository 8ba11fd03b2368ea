// The player's hands that are solved side by side. Every table of values has a column for each.
#pragma once
#include <optional>
#include <unordered_map>

#include "house/views.hpp"
#include "sweep/field.hpp"

namespace hr::house {

class PlayerHands {
public:
    // Just this one, which the views have already taken from the deck.
    explicit PlayerHands(Cards known);
    // All of them, with what each of the symmetry's renamings turns them into.
    PlayerHands(const Game& game, const Symmetry& symmetry, Job& job);
    // One of each class, which is enough where no more cards will come into view.
    PlayerHands(const Game& game, const View& view);

    // Null for a known hand.
    const Field* field() const { return field_ ? &*field_ : nullptr; }
    bool is_every_hand() const { return !renamed_.empty(); }
    size_t count() const { return unchanged_.size(); }
    const u8* cards(u32 hand) const { return field_ ? field_->cards(hand) : known_.data(); }
    // The ways to deal it beside the view.
    u64 ways(u32 hand, const View& view) const;
    // The hands that it stands for, itself among them.
    u32 stands_for(u32 hand) const { return stands_for_.empty() ? 1 : stands_for_[hand]; }
    // By hand: the one that it turns into.
    const u32* renamed(const Renaming& renaming) const {
        return is_every_hand() ? renamed_.at(key_of(renaming)).data() : unchanged_.data();
    }

private:
    static u64 key_of(const Renaming& renaming) { return load<u64>(renaming.to.data()); }
    void enter(const Game& game, std::shared_ptr<const Hands> hands);

    Cards known_;
    bool unlimited_ = false;
    std::optional<Field> field_;
    std::vector<u32> stands_for_;
    std::vector<u32> unchanged_ = {0};
    std::unordered_map<u64, std::vector<u32>> renamed_;
};

}  // namespace hr::house
