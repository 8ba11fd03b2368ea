// On a full board: for each of the player's hands, how the dealer's hands fall against it.
#pragma once
#include "house/player_hands.hpp"
#include "sweep/sweep.hpp"

namespace hr::house {

class Showdowns {
public:
    using Parts = std::array<u64, PARTS>;

    // `hidden` has the dealer's unseen cards. It is null if there are none, or for a known hand.
    Showdowns(const Game& game, const PlayerHands& hands, const Field* hidden);

    void count(const View& view, Job& job);

    // By hand. Each way to deal the player's hand counts, so one that cannot be dealt has zeros.
    std::vector<Parts> parts;
    std::vector<u32> band;

private:
    u32 band_of(Score score) const;
    void count_known(Job& job);
    void count_in_the_open(const View& view);
    void sweep();

    const Game& game_;
    const PlayerHands& hands_;
    Deal player_;
    std::optional<Deal> dealer_;
    std::optional<Ladder> mine_;
    std::optional<Ladder> theirs_;  // none where `mine_` serves for both
    std::optional<Sweep<u64>> sweep_;
    std::vector<u64> amounts_;  // by entry of theirs
};

// The lowest score that a hand and the board so far can end with, if the board is too short to
// score. It stops at the first that is below `enough`.
Score score_so_far(const Scorer& scorer, const u8* hand, const u8* board, int shown, Score enough);

}  // namespace hr::house
