#include "sweep/field.hpp"

#include "simd/byte_map.hpp"

namespace hr {

Field::Field(const Deck& deck, std::shared_ptr<const Hands> listed)
    : hands(std::move(listed)),
      size(hands->size()),
      single(deck.single),
      unlimited(deck.unlimited) {
    std::copy_n(deck.supply, 256, supply_);
    entries.reserve(hand_count());
    for (const u8 card : deck.cards) {
        first_id_[card] = u16(ids);
        ids += deck.supply[card];
    }
    u8 copies[MAX_ROW];
    for (u32 hand = 0; hand < hand_count(); hand++) enter(deck, hand, 0, copies);
    for (int c = 0; c < size; c++) {
        const size_t padded = size_t(whole_vectors(int(entries.size())));
        card_[c].resize(padded, deck.cards[0]);
        copy_[c].resize(padded, 255);  // no deal has so many left
    }
}

// Chooses a copy of each card from `place` on. Equal cards take falling copies.
void Field::enter(const Deck& deck, u32 hand, int place, u8* copies) {
    const u8* card = cards(hand);
    if (place < size) {
        const bool repeats = place && card[place] == card[place - 1] && !unlimited;
        const int end = repeats ? copies[place - 1] : deck.supply[card[place]];
        for (copies[place] = 0; copies[place] < end; copies[place]++)
            enter(deck, hand, place + 1, copies);
        return;
    }
    require(entries.size() < 1 << 30, "too many hands to sweep");
    for (int c = size - 1; c >= 0; c--) {
        ids_.push_back(u16(first_id_[card[c]] + copies[c]));
        card_[c].push_back(card[c]);
        copy_[c].push_back(copies[c]);
    }
    const u32 number = u32(entries.size());
    entries.push_back({number, {ids_of(number)[0], ids_.back()}});
    hand_of.push_back(hand);
}

u32 Field::find(const CardGrid& grid, const u8* given, const Renaming& renaming) const {
    const size_t found = hands->find_renamed(grid, given, renaming);
    return found == Hands::ABSENT ? ABSENT : u32(hand_count() - 1 - found);
}

std::vector<double> Field::weights_in(const Hands& range) const {
    require(range.size() == size, "the range is of the wrong size");
    std::vector<double> weights(hand_count());
    // Both lists fall, so they can be read side by side.
    size_t at = 0;
    for (size_t i = 0; i < range.count(); i++) {
        while (at < hand_count() && std::memcmp((*hands)[at], range[i], size_t(size)) > 0) at++;
        if (at < hand_count() && !std::memcmp((*hands)[at], range[i], size_t(size)))
            weights[hand_count() - 1 - at] = range.relative_weight(i);
    }
    return weights;
}

Ladder::Ladder(const Field& hands, const Scorer& scorer)
    : field(hands),
      entries(field.card_[0].size()),
      scorer_(scorer),
      keys_(entries.size()),
      arrival_(entries.size()),
      tally_(size_t(scorer.classes->top) + 2),
      occurs_(tally_.size() / 64 + 1) {}

void Ladder::arrange(const Deal& deal, int seat) {
    require(deal.held[seat] + field.size == scorer_.own, "the hands are of the wrong size");
    score(deal, seat);
    sort();
}

// Hands that cannot be dealt are scored with the rest, which is safe, and then given the key 0.
void Ladder::score(const Deal& deal, int seat) {
    const int held = deal.held[seat];
    alignas(32) Column known[MAX_ROW];
    Block block = Block::of(known, scorer_.width);
    for (int c = 0; c < scorer_.width; c++) std::memset(known[c], deal.row[seat][c], BLOCK);
    ByteMap left;
    for (const u8 card : deal.deck().cards) left.set(card, deal.left[card]);
    for (size_t at = 0; at < keys_.size(); at += BLOCK) {
        const int count = int(std::min<size_t>(BLOCK, keys_.size() - at));
        alignas(32) Column copies_left[MAX_ROW];
        for (int c = 0; c < field.size; c++) {
            block.column[held + c] = &field.card_[c][at];
            left.apply(&field.card_[c][at], copies_left[c], count);
        }
        alignas(32) Score scores[BLOCK];
        if (deal.shown == deal.board)
            scorer_.method().score_block(block, count, scores);
        else
            std::fill_n(scores, count, 0);
        on_best_path([&, count, keys = &keys_[at]] {
            u8 dealt[BLOCK];
            std::memset(dealt, 1, BLOCK);
            for (int c = 0; c < field.size; c++) {
                const u8* copy = &field.copy_[c][at];
                for (int i = 0; i < count; i++) dealt[i] &= u8(copy[i] < copies_left[c][i]);
            }
            for (int i = 0; i < count; i++) keys[i] = u32(scores[i] + 1) & (0 - u32(dealt[i]));
        });
    }
}

// A counting sort that visits only the keys which occur. Each loop loads a batch before it stores
// any of it, because a store to an address not yet known may hold up later loads.
void Ladder::sort() {
    constexpr size_t BATCH = 8;
    const size_t count = keys_.size();
    const u32* keys = keys_.data();
    u32* tally = tally_.data();
    u32* arrival = arrival_.data();
    u64* occurs = occurs_.data();
    on_best_path([=] {
        // Neighbours often have one key, and would wait on each other, so a batch is spread out.
        const size_t apart = count / BATCH;
        for (size_t at = 0; at < apart; at++) {
            u32 batch[BATCH];
            for (size_t i = 0; i < BATCH; i++) batch[i] = keys[at + i * apart];
            for (size_t i = 0; i < BATCH; i++) {
                arrival[at + i * apart] = tally[batch[i]]++;
                occurs[batch[i] / 64] |= u64(1) << batch[i] % 64;
            }
        }
    });
    // Each tally becomes the place where its key starts. Those that cannot be dealt go last.
    rungs.clear();
    occurs[0] &= ~u64(1);
    u32 filled = 0;
    for (size_t word = 0; word < occurs_.size(); word++)
        for (u64 bits = std::exchange(occurs[word], 0); bits; bits &= bits - 1) {
            const size_t key = word * 64 + size_t(lowest_bit(bits));
            filled += std::exchange(tally[key], filled);
            rungs.push_back({Score(key - 1), filled});
        }
    tally[0] = filled;
    const Field::Entry* from = field.entries.data();
    Field::Entry* sorted = entries.data();
    const size_t real = field.entries.size();
    for (size_t at = 0; at < real; at += BATCH) {
        u32 to[BATCH];
        for (size_t i = 0; i < BATCH; i++) to[i] = arrival[at + i] + tally[keys[at + i]];
        if (at + BATCH <= real)
            for (size_t i = 0; i < BATCH; i++) sorted[to[i]] = from[at + i];
        else
            for (size_t i = 0; at + i < real; i++) sorted[to[i]] = from[at + i];
    }
    tally[0] = 0;
    for (const Rung& rung : rungs) tally[rung.score + 1] = 0;
}

}  // namespace hr
