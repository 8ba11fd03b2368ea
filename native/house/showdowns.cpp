#include "house/showdowns.hpp"

#include "walk/walker.hpp"

namespace hr::house {
namespace {

// One sweep counts twice: all the dealer's hands in the low half of a word, and those that do not
// qualify in the high half.
constexpr u64 UNQUALIFIED = u64(1) << 32;

Deal empty_deal(std::shared_ptr<const Scorer> scorer) {
    Deal deal(Scorers(std::move(scorer), nullptr), {Cards()}, {}, {});
    deal.has_dead = true;  // the other side's cards
    return deal;
}

void lay_out(Deal& deal, const View& view, const u8* held, int count) {
    std::copy_n(view.left, 256, deal.left);
    std::copy_n(held, count, deal.row[0]);
    deal.held[0] = count;
    deal.shown = 0;
    deal.show(view.board, view.board_size);
}

size_t part_of(Score dealers, Score score, Score qualifier) {
    return size_t((dealers >= qualifier) + (dealers >= score) + (dealers > score));
}

// The walker's visitor for the dealer's hands, against one of the player's.
struct PartCounter {
    static constexpr bool BY_SCORES = true;

    Score score;
    Score qualifier;
    Showdowns::Parts parts = {};

    void visit(const Deal& deal, u64 ways) {
        parts[part_of(deal.high->score_valid_row(deal.row[0]), score, qualifier)] += ways;
    }

    template <class Ways>
    void add_block(const Score* const* columns, const Ways* ways, int count, u64 times) {
        for (int i = 0; i < count; i++)
            parts[part_of(columns[0][i], score, qualifier)] += times * ways[i];
    }
};

template <class Visit>
HR_INLINE void each_rung(const Ladder& ladder, Visit&& visit) {
    const Field::Entry* begin = ladder.entries.data();
    for (const Ladder::Rung rung : ladder.rungs) {
        const Field::Entry* end = ladder.entries.data() + rung.end;
        visit(rung.score, begin, end);
        begin = end;
    }
}

Score lowest_completion(const Scorer& scorer, u8* row, int filled, size_t from, Score enough) {
    if (filled == scorer.width) return scorer.score_valid_row(row);
    const Deck& deck = scorer.deck();
    Score lowest = INT32_MAX;
    for (size_t next = from; next < deck.cards.size() && lowest >= enough; next++) {
        const u8 card = deck.cards[next];
        if (!deck.unlimited && std::count(row, row + filled, card) >= deck.supply[card]) continue;
        row[filled] = card;
        lowest = std::min(lowest, lowest_completion(scorer, row, filled + 1, next, enough));
    }
    return lowest;
}

}  // namespace

Showdowns::Showdowns(const Game& game, const PlayerHands& hands, const Field* hidden)
    : parts(hands.count()),
      band(hands.count()),
      game_(game),
      hands_(hands),
      player_(empty_deal(game.player)) {
    if (game.dealer) dealer_.emplace(empty_deal(game.dealer));
    if (hands.field()) mine_.emplace(*hands.field(), *game.player);
    if (!hidden) return;
    if (hidden != hands.field() || game.stages.back().seen) theirs_.emplace(*hidden, *game.dealer);
    sweep_.emplace(*mine_, theirs_ ? *theirs_ : *mine_);
    amounts_.resize(hidden->entries.size());
}

u32 Showdowns::band_of(Score score) const {
    const std::vector<Score>& bands = game_.bands;
    return u32(std::upper_bound(bands.begin(), bands.end(), score) - bands.begin() - 1);
}

void Showdowns::count(const View& view, Job& job) {
    lay_out(player_, view, hands_.cards(0), mine_ ? 0 : player_.own);
    if (dealer_) lay_out(*dealer_, view, view.seen, view.seen_size);
    if (!mine_) return count_known(job);
    mine_->arrange(player_, 0);
    job.report_again();
    if (theirs_) theirs_->arrange(*dealer_, 0);
    job.report_again();
    std::fill(parts.begin(), parts.end(), Parts{});
    const u32* hand_of = mine_->field.hand_of.data();
    u32 current = 0;
    each_rung(*mine_, [&](Score score, auto* entry, auto* end) {
        while (current + 1 < game_.bands.size() && game_.bands[current + 1] <= score) current++;
        for (const u32 its = current; entry != end; entry++) band[hand_of[entry->number]] = its;
    });
    if (sweep_)
        sweep();
    else
        count_in_the_open(view);
}

// Against one hand, the dealer's need no order, so the walker takes them a class at a time.
void Showdowns::count_known(Job& job) {
    const Score score = game_.player->score_valid_row(player_.row[0]);
    band[0] = band_of(score);
    parts[0] = {0, 1, 0, 0};
    if (!dealer_) return;
    PartCounter counter = {score, game_.qualifier};
    Job alone = job.part(0, 0, 1);
    walk_in_parts(*dealer_, false, alone, [&](int) -> PartCounter& { return counter; });
    parts[0] = counter.parts;
}

// There is no dealer, or all the dealer's cards are seen. Each hand then has one entry.
void Showdowns::count_in_the_open(const View& view) {
    const Field& field = mine_->field;
    const Score dealers = dealer_ ? game_.dealer->score_valid_row(dealer_->row[0]) : 0;
    each_rung(*mine_, [&](Score score, auto* entry, auto* end) {
        const size_t part = dealer_ ? part_of(dealers, score, game_.qualifier) : 1;
        for (; entry != end; entry++)
            parts[entry->number][part] = field.single ? 1 : hands_.ways(entry->number, view);
    });
}

void Showdowns::sweep() {
    const Ladder& theirs = theirs_ ? *theirs_ : *mine_;
    each_rung(theirs, [&, amounts = amounts_.data()](Score score, auto* entry, auto* end) {
        const u64 one = score < game_.qualifier ? UNQUALIFIED + 1 : 1;
        if (theirs.field.unlimited)
            for (; entry != end; entry++)
                amounts[entry->number] = one * u64(theirs.field.orders(entry->number));
        for (; entry != end; entry++) amounts[entry->number] = one;
    });
    const Field& field = mine_->field;
    sweep_->run(amounts_.data(), [to = parts.data(), hand_of = field.hand_of.data()](
                                     u32 entry, u64 beaten, u64 tied, u64 lost) {
        const u64 unqualified = (beaten + tied + lost) / UNQUALIFIED;
        const u64 below = u32(beaten);
        const u64 up_to = u32(beaten + tied);
        // How many hands lie below each cut. The cuts rise, and so do these counts.
        const u64 first = std::min(unqualified, below);
        const u64 second = std::min(std::max(unqualified, below), up_to);
        const u64 third = std::max(unqualified, up_to);
        Parts& its = to[hand_of[entry]];
        its[0] += first;
        its[1] += second - first;
        its[2] += third - second;
        its[3] += u32(beaten + tied + lost) - third;
    });
    for (u32 hand = 0; field.unlimited && hand < parts.size(); hand++)
        for (u64& part : parts[hand]) part *= u64(field.orders(hand));
}

Score score_so_far(const Scorer& scorer, const u8* hand, const u8* board, int shown, Score enough) {
    u8 row[MAX_ROW];
    std::copy_n(hand, scorer.own, row);
    std::copy_n(board, shown, row + scorer.own);
    return lowest_completion(scorer, row, scorer.own + shown, 0, enough);
}

}  // namespace hr::house
