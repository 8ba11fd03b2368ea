// Deals blocks of random cards, with no bias, and the same ones on every path and thread count.
#pragma once
#include "core/simd.hpp"
#include "score/scorer.hpp"

namespace hr {

// Sixteen xoshiro128++ generators side by side, so that plain loops over them vectorise.
class Random {
public:
    static constexpr int LANES = 16;

    Random(u64 seed, u64 block) : spare_(mix(mix(seed) ^ mix(~block))) {
        for (int word = 0; word < 4; word += 2)
            for (int lane = 0; lane < LANES; lane++) {
                const u64 bits = next();
                state_[word][lane] = u32(bits);
                state_[word + 1][lane] = u32(bits >> 32);
            }
    }

    u64 next() { return mix(spare_ += 0x9e3779b97f4a7c15); }

    // Within 2^-48 of fair, for a small bound.
    u32 below(u16 bound) { return u32((next() >> 16) * bound >> 48); }

    // COUNT random 32-bit words, a multiple of LANES.
    template <int COUNT>
    HR_INLINE void fill_words(void* __restrict out) {
        u32 s[4][LANES];
        std::memcpy(s, state_, sizeof s);
        for (int i = 0; i < COUNT; i += LANES) {
            u32 words[LANES];
            for (int lane = 0; lane < LANES; lane++) {
                words[lane] = rotate(s[0][lane] + s[3][lane], 7) + s[0][lane];
                const u32 shifted = s[1][lane] << 9;
                s[2][lane] ^= s[0][lane];
                s[3][lane] ^= s[1][lane];
                s[1][lane] ^= s[2][lane];
                s[0][lane] ^= s[3][lane];
                s[2][lane] ^= shifted;
                s[3][lane] = rotate(s[3][lane], 11);
            }
            std::memcpy(static_cast<u8*>(out) + sizeof(u32) * size_t(i), words, sizeof words);
        }
        std::memcpy(state_, s, sizeof s);
    }

    // A whole block of numbers below `bound`, each exactly as likely.
    template <class T>
    HR_INLINE void fill_below(u16 bound, T* __restrict out) {
        alignas(32) u16 raw[BLOCK];
        fill_words<BLOCK / 2>(raw);
        // Multiply and shift; the few products that would favour some results are drawn again.
        const u16 unfair = u16(65536u % bound);
        for (int i = 0; i < BLOCK; i += 64) {
            u16 least = 0xffff;
            for (int j = i; j < i + 64; j++) out[j] = T(u32(raw[j]) * bound >> 16);
            for (int j = i; j < i + 64; j++) least = std::min(least, u16(u32(raw[j]) * bound));
            if (least >= unfair) continue;
            for (int j = i; j < i + 64; j++) {
                while (u16(u32(raw[j]) * bound) < unfair) raw[j] = u16(next());
                out[j] = T(u32(raw[j]) * bound >> 16);
            }
        }
    }

private:
    static HR_INLINE u32 rotate(u32 x, int by) { return x << by | x >> (32 - by); }

    u32 state_[4][LANES];
    u64 spare_;
};

// The physical cards that are left. `Place` is an integer wide enough to point at any of them.
template <class Place>
class Dealer {
public:
    using Places = Place[BLOCK];

    Dealer(std::vector<u8> stock, bool unlimited)
        : stock_(std::move(stock)), unlimited_(unlimited) {
        for (size_t place = 0; place < stock_.size(); place++) {
            const u8 card = stock_[place];
            const bool repeat = place && stock_[place - 1] == card;
            has_copies_ |= repeat;
            if (!repeat) first_place_[card] = Place(place);
            if constexpr (sizeof(Place) == 1) {
                card_at_.set(u8(place), card);
                if (!repeat) place_of_.set(card, u8(place));
            }
        }
    }

    // For cards that a stock in order can deal together. Equal cards get different copies.
    void find_places(const Column* cards, int columns, Places* places) const {
        for (int c = 0; c < columns; c++) {
            if constexpr (sizeof(Place) == 1)
                place_of_.apply(cards[c], places[c], BLOCK);
            else
                for (int i = 0; i < BLOCK; i++) places[c][i] = first_place_[cards[c][i]];
            for (int earlier = 0; has_copies_ && earlier < c; earlier++)
                for (int i = 0; i < BLOCK; i++)
                    places[c][i] = Place(places[c][i] + (cards[earlier][i] == cards[c][i]));
        }
    }

    // Fills `total` columns of a block. The first `given` of `places` are chosen already, and
    // differ.
    void deal(Random& random, Places* places, int given, int total, Column* const* cards) const {
        on_best_path([&] {
            if (!unlimited_)
                for (int a = 0; a < given; a++)
                    for (int b = a + 1; b < given; b++) take_out(places[a], places[b]);
            for (int c = given; c < total; c++)
                random.fill_below(u16(stock_.size() - (unlimited_ ? 0 : c)), places[c]);
            // Each place counts only the cards left before it was drawn: put those drawn back, last
            // first.
            if (!unlimited_)
                for (int a = total - 2; a >= 0; a--)
                    for (int b = a + 1; b < total; b++) put_back(places[a], places[b]);
        });
        for (int c = 0; c < total; c++) {
            if constexpr (sizeof(Place) == 1)
                card_at_.apply(places[c], *cards[c], BLOCK);
            else
                for (int i = 0; i < BLOCK; i++) (*cards[c])[i] = stock_[places[c][i]];
        }
    }

private:
    static HR_INLINE void take_out(const Place* __restrict drawn, Place* __restrict later) {
        for (int i = 0; i < BLOCK; i++) later[i] = Place(later[i] - (later[i] > drawn[i]));
    }
    static HR_INLINE void put_back(const Place* __restrict drawn, Place* __restrict later) {
        for (int i = 0; i < BLOCK; i++) later[i] = Place(later[i] + (later[i] >= drawn[i]));
    }

    std::vector<u8> stock_;
    bool unlimited_;
    bool has_copies_ = false;
    Place first_place_[256] = {};
    ByteMap card_at_;
    ByteMap place_of_;
};

// Calls `body` with the narrowest dealer that can draw `cards` from this stock.
template <class Body>
void with_dealer(const std::vector<u8>& stock, bool unlimited, size_t cards, Body&& body) {
    require(
        stock.size() < 65536 && stock.size() >= (unlimited ? std::min<size_t>(cards, 1) : cards),
        "too few cards");
    if (stock.size() < 256)
        body(Dealer<u8>(stock, unlimited));
    else
        body(Dealer<u16>(stock, unlimited));
}

}  // namespace hr
