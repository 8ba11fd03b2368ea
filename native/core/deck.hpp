// What each card number stands for, how many of it there are, and what tells cards apart.
#pragma once
#include "core/common.hpp"

namespace hr {

struct CardInfo {
    int number, rank, suit, supply;  // a joker's rank is one past the last
    bool wild;
    int pile;  // wild cards of one pile are alike to the rules
};

constexpr u8 NO_SUIT = MAX_SUITS;

// Cards by rank and suit, as renaming suits sees them: a wild deuce has its suit, and a joker none.
struct CardGrid {
    u8 rank[256] = {};
    u8 suit[256] = {};
    u8 card[MAX_RANKS + 1][MAX_SUITS + 1];  // NO_CARD where there is none

    CardGrid() { std::memset(card, NO_CARD, sizeof card); }

    void add(u8 number, int its_rank, int its_suit) {
        rank[number] = u8(its_rank);
        suit[number] = u8(its_suit);
        card[its_rank][its_suit] = number;
    }
};

struct Deck {
    static constexpr int MAX_SUPPLY = 128;

    int ranks, suits;    // a deck with no suits has one here
    bool unlimited;      // drawing a card does not use it up
    bool single = true;  // at most one of each card
    int wild_supply = 0, piles = 0;
    std::vector<u8> cards;
    u8 rank[256] = {}, suit[256] = {}, supply[256] = {}, pile[256] = {};
    bool wild[256] = {};
    u8 natural[MAX_RANKS][MAX_SUITS];  // NO_CARD where the card is wild or absent
    u8 suit_class[MAX_SUITS] = {};     // suits of one class may be swapped
    CardGrid grid;

    Deck(int ranks, const std::vector<int>& suit_classes, bool unlimited,
         const std::vector<CardInfo>& infos)
        : ranks(ranks), suits(int(suit_classes.size())), unlimited(unlimited) {
        require(ranks >= 1 && ranks <= MAX_RANKS && suits >= 1 && suits <= MAX_SUITS,
                "deck too large");
        std::transform(suit_classes.begin(), suit_classes.end(), suit_class,
                       [](int label) { return u8(label); });
        std::memset(natural, NO_CARD, sizeof natural);
        for (const CardInfo& card : infos) add(card);
        require(!cards.empty(), "empty deck");
        std::sort(cards.begin(), cards.end());
    }

    // Whether one deck can deal all of these cards.
    bool supplies(const u8* row, int count) const {
        u64 seen[4] = {};
        for (int i = 0; i < count; i++) {
            const u8 card = row[i];
            if (!supply[card]) return false;
            const u64 bit = u64(1) << (card & 63);
            if ((seen[card >> 6] & bit) && !unlimited &&
                std::count(row, row + i, card) >= supply[card])
                return false;
            seen[card >> 6] |= bit;
        }
        return true;
    }

private:
    void add(const CardInfo& card) {
        require(card.number >= 0 && card.number < NO_CARD && !supply[card.number],
                "bad card number");
        require(card.rank >= 0 && card.rank < ranks + card.wild, "bad rank");
        require(card.suit >= 0 && card.suit < suits, "bad suit");
        require(card.supply >= 1 && card.supply <= (unlimited ? 1 : MAX_SUPPLY), "bad supply");
        require(card.pile >= 0 && card.pile < 256, "bad pile");
        const u8 number = u8(card.number);
        cards.push_back(number);
        rank[number] = u8(card.rank);
        suit[number] = u8(card.suit);
        supply[number] = u8(card.supply);
        wild[number] = card.wild;
        grid.add(number, card.rank, card.rank < ranks ? card.suit : NO_SUIT);
        single &= card.supply == 1 && !unlimited;
        if (card.wild) {
            wild_supply += unlimited ? MAX_ROW : card.supply;
            pile[number] = u8(card.pile);
            piles = std::max(piles, card.pile + 1);
        } else {
            require(natural[card.rank][card.suit] == NO_CARD, "two numbers for one card");
            natural[card.rank][card.suit] = number;
        }
    }
};

}  // namespace hr
