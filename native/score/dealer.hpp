// Deals blocks of random cards, with no bias, and the same ones on every path and thread count.
#pragma once
#include "score/scorer.hpp"
#include "simd/byte_map.hpp"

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

    // COUNT random words, a multiple of LANES. With the steps unrolled inside the loop over lanes,
    // compilers keep the state in vector registers.
    template <int COUNT>
    HR_INLINE void fill_words(u32* __restrict out) {
#pragma GCC unroll 1
        for (int lane = 0; lane < LANES; lane++) {
            u32 s0 = state_[0][lane];
            u32 s1 = state_[1][lane];
            u32 s2 = state_[2][lane];
            u32 s3 = state_[3][lane];
#pragma GCC unroll 16
            for (int at = 0; at < COUNT; at += LANES) {
                out[at + lane] = rotate(s0 + s3, 7) + s0;
                const u32 shifted = s1 << 9;
                s2 ^= s0;
                s3 ^= s1;
                s1 ^= s2;
                s0 ^= s3;
                s2 ^= shifted;
                s3 = rotate(s3, 11);
            }
            state_[0][lane] = s0;
            state_[1][lane] = s1;
            state_[2][lane] = s2;
            state_[3][lane] = s3;
        }
    }

    // A whole block of numbers below `bound`, each exactly as likely.
    template <class T>
    HR_INLINE void fill_below(u16 bound, T* __restrict out) {
        alignas(32) u16 raw[BLOCK];
        alignas(32) u32 words[BLOCK / 2];
        fill_words<BLOCK / 2>(words);
        std::memcpy(raw, words, sizeof raw);
        // Multiply and shift; the few products that would favour some results are picked again.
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
            whole_ &= card == place;
            if (!repeat) first_place_[card] = Place(place);
            if constexpr (sizeof(Place) == 1) {
                card_at_.set(u8(place), card);
                if (!repeat) place_of_.set(card, u8(place));
            }
        }
    }

    // For cards that a stock in order can deal together. Equal cards get different copies.
    void find_places(const Column* const* cards, int columns, Places* places) const {
        for (int c = 0; c < columns; c++) {
            if constexpr (sizeof(Place) == 1)
                translate(place_of_, *cards[c], places[c]);
            else
                for (int i = 0; i < BLOCK; i++) places[c][i] = first_place_[(*cards[c])[i]];
            for (int earlier = 0; has_copies_ && earlier < c; earlier++)
                for (int i = 0; i < BLOCK; i++)
                    places[c][i] = Place(places[c][i] + ((*cards[earlier])[i] == (*cards[c])[i]));
        }
    }

    // Fills the columns of a block from `given` to `total`. The first `given` of `places` are
    // chosen already, and differ.
    void deal(Random& random, Places* places, int given, int total, Column* const* cards) const {
        on_best_path([&] {
            for (int c = given; c < total; c++)
                random.fill_below(u16(stock_.size() - (unlimited_ ? 0 : c)), places[c]);
            if (unlimited_) return;
            for (int a = 0; a < given; a++)
                for (int b = a + 1; b < given; b++) take_out(places[a], places[b]);
            for (int c = total - 1; c >= given; c--) put_back_earlier(places, c);
        });
        for (int c = given; c < total; c++) {
            if constexpr (sizeof(Place) == 1)
                translate(card_at_, places[c], *cards[c]);
            else
                for (int i = 0; i < BLOCK; i++) (*cards[c])[i] = stock_[places[c][i]];
        }
    }

private:
    void translate(const ByteMap& map, const u8* from, u8* to) const {
        if (whole_)
            std::memcpy(to, from, BLOCK);
        else
            map.apply(from, to, BLOCK);
    }

    static HR_INLINE void take_out(const Place* __restrict picked, Place* __restrict later) {
        for (int i = 0; i < BLOCK; i++) later[i] = Place(later[i] - (later[i] > picked[i]));
    }

    // A place counts only the cards left when it was picked: put those picked before it back, last
    // first. Several at a time, so that it is loaded and stored less often.
    static HR_INLINE void put_back_earlier(Places* places, int column) {
        int earlier = column;
        for (; earlier >= 4; earlier -= 4) put_back<4>(places + earlier - 4, places[column]);
        for (; earlier >= 1; earlier--) put_back<1>(places + earlier - 1, places[column]);
    }

    template <int COUNT>
    static HR_INLINE void put_back(const Places* __restrict picked, Place* __restrict later) {
        for (int i = 0; i < BLOCK; i++) {
            Place place = later[i];
            for (int c = COUNT - 1; c >= 0; c--) place = Place(place + (place >= picked[c][i]));
            later[i] = place;
        }
    }

    std::vector<u8> stock_;
    bool unlimited_;
    bool has_copies_ = false;
    bool whole_ = true;  // each card is at the place of its number
    Place first_place_[256] = {};
    ByteMap card_at_;
    ByteMap place_of_;
};

// Calls `body` with the narrowest dealer that can pick `cards` from this stock.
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
