#include "text/spelling.hpp"

namespace hr {
namespace {

u8 lower(u8 byte) { return byte >= 'A' && byte <= 'Z' ? u8(byte + 32) : byte; }
u8 upper(u8 byte) { return byte >= 'a' && byte <= 'z' ? u8(byte - 32) : byte; }

}  // namespace

Spelling::Spelling(Entries spellings, bool run_together)
    : entries(std::move(spellings)),
      run_together_(run_together),
      card_at_{NO_CARD},
      two_bytes_(65536, NO_CARD) {
    for (const auto& [text, card] : entries) {
        require(!text.empty() && text.size() < 256 && card != NO_CARD, "bad spelling");
        for (const u8 byte : text) {
            require(byte > ' ', "a spelling holds a space or a control character");
            if (!symbol_[byte]) symbol_[lower(byte)] = symbol_[upper(byte)] = u8(symbols_++);
        }
    }
    size_t most_nodes = 1;
    for (const auto& [text, card] : entries) most_nodes += text.size();
    next_.reserve(most_nodes * symbols_);  // growing by steps would leave its old copies behind
    next_.resize(symbols_);
    for (const auto& [text, card] : entries) {
        may_start_[lower(text[0])] = true;
        may_start_[upper(text[0])] = true;
        u32 node = 0;
        for (const u8 byte : text) {
            const size_t edge = node * symbols_ + symbol_[byte];
            if (!next_[edge]) {
                next_[edge] = u32(card_at_.size());
                card_at_.push_back(NO_CARD);
                next_.resize(next_.size() + symbols_);
            }
            node = next_[edge];
        }
        card_at_[node] = card;
    }
    // Two bytes settle a card only if no longer spelling starts with them.
    for (const bool longer : {false, true})
        for (const auto& [text, card] : entries)
            if (longer ? text.size() > 2 : text.size() == 2)
                for (const u8 a : {lower(text[0]), upper(text[0])})
                    for (const u8 b : {lower(text[1]), upper(text[1])})
                        two_bytes_[a | b << 8] = longer ? NO_CARD : card;
    find_plain_form();
}

int Spelling::search_hand(const u8* text, const u8* end, u8* cards) const {
    int count = 0;
    for (bool apart = true; text < end;) {
        if (*text == ' ' || *text == ',') {
            text++;
            apart = true;
            continue;
        }
        u8 card;
        const int length = match(text, end, card);
        if (!length || count == MAX_ROW || !(apart || run_together_)) return 0;
        cards[count++] = card;
        text += length;
        apart = false;
    }
    return count;
}

// Grows two sets of bytes for as long as every pair across them is either the card that its sum
// says, or no card and a sum outside the deck. The spellings that Python lists first get first
// choice.
void Spelling::find_plain_form() {
    if (entries.empty() || entries[0].first.size() > 2) return;
    const size_t length = entries[0].first.size();
    bool in_deck[256] = {}, starts_longer[256] = {};
    for (const auto& [text, card] : entries) {
        in_deck[card] = true;
        starts_longer[lower(text[0])] |= text.size() > 1;
    }
    auto set = [](ByteMap& map, u8 byte, int value) {
        for (const u8 either : {lower(byte), upper(byte)}) map.set(either, u8(value | 128));
    };
    std::vector<u8> firsts, seconds;
    auto consistent = [&](u8 a, int a_value, u8 b, int b_value) {
        const u8 text[2] = {a, b};
        const u8 sum = u8((a_value + b_value) & 127);
        const u8 card = two_bytes(text);
        return card == NO_CARD ? !in_deck[sum] : card == sum;
    };
    auto fits_first = [&](u8 a, int value) {
        return std::all_of(seconds.begin(), seconds.end(),
                           [&](u8 b) { return consistent(a, value, b, second_byte.to[b]); });
    };
    auto fits_second = [&](u8 b, int value) {
        return std::all_of(firsts.begin(), firsts.end(),
                           [&](u8 a) { return consistent(a, first_byte.to[a], b, value); });
    };
    for (const auto& [text, card] : entries) {
        if (text.size() != length || card >= 128 || u8(text[0]) >= 128 || u8(text.back()) >= 128)
            continue;
        const u8 a = lower(text[0]), b = lower(text.back());
        if (length == 1) {
            if (!starts_longer[a]) set(first_byte, a, card);
            continue;
        }
        const bool has_first = first_byte.to[a], has_second = second_byte.to[b];
        if (has_first && has_second) continue;
        // Two new bytes, such as a joker's, lie 64 away from all the others, so that mixtures miss
        // the deck.
        const int b_value = has_second       ? second_byte.to[b]
                            : has_first      ? card - first_byte.to[a]
                            : firsts.empty() ? 0
                                             : 64;
        const int a_value = has_first ? first_byte.to[a] : card - b_value;
        if (!consistent(a, a_value, b, b_value) || !fits_first(a, a_value) ||
            !fits_second(b, b_value))
            continue;
        if (!has_first && !has_second && !firsts.empty() && (second_byte.to[a] || first_byte.to[b]))
            continue;
        if (!has_first) {
            set(first_byte, a, a_value & 127);
            firsts.push_back(a);
        }
        if (!has_second) {
            set(second_byte, b, b_value & 127);
            seconds.push_back(b);
        }
    }
    plain_length = int(length);
}

}  // namespace hr
