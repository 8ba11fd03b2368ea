// The hands that one seat may hold, and their order by score on one board.
#pragma once
#include "equity/hands.hpp"
#include "walk/deal.hpp"

namespace hr {

// A sweep must know which hands share a card, so here each copy of a card has its own *id*, and a
// hand is entered once for each choice of copies. With one of each card, entry n is hand n.
class Field {
public:
    // The first two ids are kept here, where a sweep of two-card hands finds them at once.
    struct Entry {
        u32 number;
        u16 id[2];
    };
    static constexpr u32 ABSENT = ~u32(0);

    // The weights of `hands` play no part.
    Field(const Deck& deck, std::shared_ptr<const Hands> hands);

    const std::shared_ptr<const Hands> hands;
    const int size;        // the cards of a hand
    const bool single;     // one of each card
    const bool unlimited;  // then no hands share a card
    int ids = 0;

    // Hands are numbered in colexicographic order, which is the reverse of that in `hands`.
    size_t hand_count() const { return hands->count(); }
    const u8* cards(u32 hand) const { return (*hands)[hand_count() - 1 - hand]; }
    // The hand that these cards make once they are renamed, or ABSENT.
    u32 find(const CardGrid& grid, const u8* cards, const Renaming& renaming = {}) const;
    // A weight for each hand: its share of the heaviest in `range`.
    std::vector<double> weights_in(const Hands& range) const;

    std::vector<Entry> entries;
    std::vector<u32> hand_of;  // by entry
    // The ids of an entry, rising.
    const u16* ids_of(u32 entry) const { return &ids_[size_t(entry) * size_t(size)]; }
    // Unlimited cards are counted as sequences, so there an entry stands for all its orders.
    double orders(size_t entry) const {
        return unlimited ? ways_to_deal(cards(hand_of[entry]), size, supply_, true) : 1;
    }

private:
    friend class Ladder;
    void enter(const Deck& deck, u32 hand, int place, u8* copies);

    u8 supply_[256];
    u16 first_id_[256] = {};
    std::vector<u16> ids_;
    std::vector<u8> card_[MAX_ROW];  // by entry, padded to whole vectors
    std::vector<u8> copy_[MAX_ROW];  // which copy of the card it is, from 0
};

// The entries of a field that can be dealt, from the lowest score to the highest.
class Ladder {
public:
    // The entries of one score. They start where those of the rung below end.
    struct Rung {
        Score score;
        u32 end;
    };

    Ladder(const Field& field, const Scorer& scorer);

    const Field& field;
    std::vector<Field::Entry> entries;  // the first `size()` of them count
    std::vector<Rung> rungs;

    u32 size() const { return rungs.empty() ? 0 : rungs.back().end; }
    // Each hand joins the seat's known cards, and must be among the cards that `deal` has left.
    // While the board is not whole, all hands score 0.
    void arrange(const Deal& deal, int seat);

private:
    void score(const Deal& deal, int seat);
    void sort();

    const Scorer& scorer_;
    std::vector<u32> keys_;     // by entry: its score plus 1, or 0 if it cannot be dealt
    std::vector<u32> arrival_;  // by entry: how many of its key came before it
    std::vector<u32> tally_;    // by key; all 0 between sorts
    std::vector<u64> occurs_;   // a bit for each key
};

}  // namespace hr
