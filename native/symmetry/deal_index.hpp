// Numbers the classes of deals from 0, with no gaps. Users store these numbers: they never change.
//
// The idea is Kevin Waugh's ("A Fast and Optimal Hand Isomorphism Algorithm", 2013). A deal has
// some groups of cards, such as a hand and a flop, and is taken apart by suit:
//
//   a suit's *sizes*    how many cards it has in each group, as the digits of one number
//   a suit's *content*  which ranks those are, numbered among all that have the same sizes
//   a deal's *shape*    the sizes of all its suits, with alike suits sorted
//
// Each shape has a run of numbers. Within it, the contents are the digits of the number, except
// that alike suits of equal sizes make one digit together: the multiset of their contents.
// Jokers count as one more suit.
#pragma once
#include "symmetry/symmetry.hpp"

namespace hr {

class DealIndex {
public:
    static constexpr int MAX_CARDS = 32;
    static constexpr i64 NO_DEAL = -1;

    // `supply` is by card, and must be the same in alike suits. Throws std::overflow_error if the
    // classes or the tables would be too many.
    DealIndex(const CardGrid& grid, const u8* supply, bool unlimited, const Symmetry& symmetry,
              std::vector<int> groups);
    DealIndex(const DealIndex&) = delete;

    const int width;  // the cards of all the groups

    u64 size() const { return starts_.back(); }
    // NO_DEAL if the supply cannot deal these cards. `to_member` is set to a renaming that turns
    // them into the deal that `cards` gives.
    i64 number(const u8* cards, Renaming* to_member = nullptr) const;
    // One deal of the class.
    void cards(u64 number, u8* cards) const;
    // The deals that the class has, with each copy of a card told apart, or 0 if 2^63 or more.
    // Unlimited cards are counted as sequences.
    u64 ways(u64 number) const;

private:
    static constexpr int SLOTS = MAX_SUITS + 1;
    static constexpr u64 SMALL = 256;

    // The numbering of one suit's contents, which alike suits share. A rank gives a *take*: so many
    // of its copies to each group.
    struct Contents {
        std::vector<u64> count;  // by rank and sizes: the contents that have only lower ranks
        std::vector<u64> step;   // by rank, sizes so far and take: what it adds to the sort key
        std::vector<std::vector<u8>>
            listed;  // by sizes: the ranks of each content, if they are few
    };

    struct Card {
        const u64* steps;  // its rank's part of `step`
        u8 supply;
        u8 slot;
    };

    // Slots are the suits in the order of the sort.
    struct Shape {
        struct Slot {
            u64 contents;  // how many have its sizes
            u64 stride;    // of its digit
            u16 sizes;
            u8 nth;  // among the slots of its digit, from 1
        };
        u64 key;
        Slot slot[SLOTS];
        u8 slot_of[MAX_CARDS];   // for each card of the deal
        u8 place_of[MAX_CARDS];  // among its slot's ranks
    };

    void list_sizes();
    void number_contents(int suit);
    void list_shapes(Shape& shape, int slot, u32 sizes_left, u64& steps);
    void add_shape(Shape shape);
    bool fits(u32 part, u32 sizes) const;
    int in_group(u32 sizes, size_t group) const { return digits_[sizes * groups_.size() + group]; }
    u64 count(int suit, int rank, u32 sizes) const {
        return contents_[symmetry_.first(suit)].count[size_t(rank) * all_sizes_ + sizes];
    }
    void ranks_of(int suit, u32 sizes, u64 content, u8* ranks) const;
    // What the nth lowest content of a multiset adds to its number.
    u64 term(u64 content, int nth) const;
    const Shape& take_apart(u64 number, u64* contents) const;

    const CardGrid grid_;
    const bool unlimited_;
    const Symmetry symmetry_;
    const std::vector<int> groups_;
    u8 supply_[256] = {};  // 0 for NO_CARD
    int ranks_ = 0;
    int slots_ = 0;
    u8 suit_at_[SLOTS] = {};
    u64 empty_key_[SLOTS] = {};  // the sort key of each slot, with no cards
    u8 last_place_ = 0;
    int most_copies_ = 0;
    u8 place_of_[256] = {};   // by card: by slot and then by rank, or 0 if there is none
    Card card_at_[256] = {};  // by place

    u32 all_sizes_ = 1;         // how many there are; the last is that of the whole deal
    u16 unit_[MAX_CARDS] = {};  // by card of the deal: what it adds to its suit's sizes
    std::vector<u8> digits_;    // by sizes and group
    std::vector<u8> cards_in_;  // by sizes
    std::vector<u16> takes_;    // the sizes that one rank can give, rising from none
    std::vector<u16> take_of_;  // by sizes: its place among those
    Contents contents_[SLOTS];  // by the first of some alike suits

    std::vector<Shape> shapes_;
    std::vector<u64> starts_ = {0};
    std::vector<u32> shape_by_key_;  // a hash table
    std::vector<u64> small_terms_;   // by nth and content
};

}  // namespace hr
