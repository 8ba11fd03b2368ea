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
    static constexpr int AT_ONCE = 32;
    static constexpr i64 NO_DEAL = -1;

    // `supply` is by card, and must be the same in alike suits. Throws std::overflow_error if the
    // classes or the tables would be too many.
    DealIndex(const CardGrid& grid, const u8* supply, bool unlimited, const Symmetry& symmetry,
              std::vector<int> groups);
    DealIndex(const DealIndex&) = delete;

    const int width;  // the cards of all the groups

    u64 size() const { return starts_.back(); }
    // Numbers up to AT_ONCE deals, which lie one after another. A deal that the supply cannot give
    // gets NO_DEAL. Each of `to_members` is set to a renaming that turns its deal into the one that
    // `cards` gives.
    void numbers(const u8* cards, int count, i64* numbers, Renaming* to_members = nullptr) const;
    // One deal of each of up to AT_ONCE classes.
    void cards(const u64* numbers, int count, u8* cards) const;
    void cards(u64 number, u8* deal) const { cards(&number, 1, deal); }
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
        u16 place;         // 256 for each slot, and 1 for each rank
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
        u64 start;  // of its run of numbers
        Slot slot[SLOTS];
        u8 slot_of[MAX_CARDS];   // for each card of the deal
        u8 place_of[MAX_CARDS];  // among its slot's ranks
    };

    using ByDeal = u64[AT_ONCE];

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
    void find_keys(const u8* cards, int count, ByDeal* keys) const;
    void sort_keys(ByDeal* keys) const;
    const Shape* find_shape(u64 key) const;
    u64 highest_content(u64 digit, const Shape::Slot& slot) const;
    void take_apart(const u64* numbers, int count, const Shape** shapes, ByDeal* contents) const;

    const CardGrid grid_;
    const bool unlimited_;
    const Symmetry symmetry_;
    const std::vector<int> groups_;
    u8 supply_[256] = {};  // 0 for NO_CARD
    int ranks_ = 0;
    int slots_ = 0;
    u8 suit_at_[SLOTS] = {};
    u64 empty_key_[SLOTS] = {};  // the sort key of each slot, with no cards
    int most_copies_ = 0;
    Card card_[256];
    std::vector<u64> no_steps_;  // for the cards that the deck lacks

    u32 all_sizes_ = 1;         // how many there are; the last is that of the whole deal
    u16 unit_[MAX_CARDS] = {};  // by card of the deal: what it adds to its suit's sizes
    std::vector<u8> digits_;    // by sizes and group
    std::vector<u8> cards_in_;  // by sizes
    std::vector<u16> takes_;    // the sizes that one rank can give, rising from none
    std::vector<u16> take_of_;  // by sizes: its place among those, or else 0
    Contents contents_[SLOTS];  // by the first of some alike suits

    std::vector<Shape> shapes_;
    std::vector<u64> starts_ = {0};
    std::vector<const Shape*> shape_by_key_;  // a hash table
    std::vector<u64> small_terms_;            // by nth and content
};

}  // namespace hr
