// Writes what was asked for about scored deals. CSV and JSON are just as Python's writers give
// them.
#pragma once
#include "text/even_block.hpp"

namespace hr {

enum class Form {
    WINNERS,  // the winning hands as typed
    RECORDS,  // for each deal: its line in the stretch, scores, low scores and hands
    LEADERS,  // the same, but only for deals with a hand as good as any before it
    TOTALS,   // for each stretch and seat: wins, ties, low wins and low ties
    CSV,
    JSON
};

inline bool has_line_numbers(Form form) { return form == Form::CSV || form == Form::JSON; }

// The fixed text of CSV and JSON, which Python has made safe.
struct Wording {
    struct SeatName {
        Phrase alone;     // as a whole cell
        Phrase in_a_tie;  // with its quotes doubled
        bool needs_quotes, starts_a_formula;
    };

    Phrase head;  // all that precedes the line's number
    bool with_low = false;
    std::vector<SeatName> names;  // used for a deal with just so many seats
    Phrase joint;                 // between tied names

    size_t most_bytes() const {
        size_t size = head.size();
        for (const SeatName& name : names) {
            size += 2 * (name.alone.size() + name.in_a_tie.size() + joint.size());
        }
        return size;
    }
};

class Results {
public:
    Results(Form form, const Wording& wording) : form_(form), wording_(wording) {}

    void start(TextBuffer& out) {
        out_ = &out;
        fixed_room_ = wording_.most_bytes() + 4 * Layout::MAX_LINE;
        std::fill_n(best_, 2, 1);
        std::memset(totals_, 0, sizeof totals_);
        seats_seen_ = 0;
    }

    template <class ScoredLine>
    HR_INLINE void write(const ScoredLine& deal, u64 line) {
        if (form_ == Form::TOTALS) return add_to_totals(deal);
        const size_t categories = WINNER_BITS * deal.size().categories.longest;
        u8* out = out_->room(fixed_room_ + categories + deal.kept_size());
        if (form_ == Form::WINNERS) {
            out = put_winners(out, deal);
        } else if (form_ == Form::CSV) {
            out = put_csv(out, deal, line);
        } else if (form_ == Form::JSON) {
            out = put_json(out, deal, line);
        } else if (form_ == Form::RECORDS || leads(deal)) {
            out = put_record(out, deal, line);
        } else {
            return;
        }
        *out = '\n';
        out_->cut_at(out + 1);
    }

    // The rows from `first` up to `last`, of which the first is at `line`.
    void write(const EvenBlock& block, int first, int last, u64 line);

    void end_stretch();

private:
    static constexpr u8 FIELD_MARK = 0x1f;

    void copy_winners(const EvenBlock& block, int first, int last);
    void add_to_totals(const EvenBlock& block, int first, int last);

    // Who wins cannot be predicted, but ties are rare: there is no branch on the first.
    template <class PutOne, class Joint>
    static HR_INLINE u8* put_each(u8* out, u32 hands, const Joint& joint, PutOne&& put_one) {
        if (!hands) return out;
        out = put_one(out, lowest_bit(hands));
        while (hands &= hands - 1) out = put_one(put(out, joint), lowest_bit(hands));
        return out;
    }

    template <class ScoredLine, class Joint>
    static HR_INLINE u8* put_hands(u8* out, const ScoredLine& deal, int half, const Joint& joint) {
        return put_each(out, deal.leaders(half), joint,
                        [&](u8* to, int hand) { return deal.put_hand(to, hand); });
    }

    template <class ScoredLine, class Joint>
    static HR_INLINE u8* put_seats(u8* out, const ScoredLine& deal, int half, const Joint& joint,
                                   int first_number) {
        return put_each(out, deal.leaders(half), joint, [&](u8* to, int hand) {
            return put_small_number(to, unsigned(deal.seat(hand) + first_number));
        });
    }

    // Each seat in turn, and `if_empty` for one that has no hand.
    template <class ScoredLine, class Empty, class PutOne>
    static HR_INLINE u8* put_all_seats(u8* out, const ScoredLine& deal, const Empty& if_empty,
                                       PutOne&& put_one) {
        int seat = 0;
        for (int hand = 0; hand < deal.hands(); hand++) {
            for (; seat < deal.seat(hand); seat++) out = put(out, if_empty);
            out = put_one(out, hand);
            seat++;
        }
        for (; seat < deal.seat_count(); seat++) out = put(out, if_empty);
        return out;
    }

    template <class ScoredLine>
    static HR_INLINE u8* put_winners(u8* out, const ScoredLine& deal) {
        out = put_hands(out, deal, 0, "\t");
        if (deal.size().halves == 1 || !deal.leaders(1)) return out;
        return put_hands(put(out, " | "), deal, 1, "\t");
    }

    template <class ScoredLine>
    HR_INLINE u8* put_names(u8* out, const ScoredLine& deal, int half) const {
        const u32 leaders = deal.leaders(half);
        if (wording_.names.size() != size_t(deal.seat_count()) || !leaders) {
            return put_seats(out, deal, half, " ", 1);
        }
        const auto name = [&](int hand) -> auto& { return wording_.names[deal.seat(hand)]; };
        const auto& first = name(lowest_bit(leaders));
        if (!(leaders & (leaders - 1))) return put(out, first.alone);
        bool quoted = false;
        for (u32 left = leaders; left; left &= left - 1)
            quoted |= name(lowest_bit(left)).needs_quotes;
        if (quoted) *out++ = '"';
        if (first.starts_a_formula) *out++ = '\'';
        out = put_each(out, leaders, wording_.joint,
                       [&](u8* to, int hand) { return put(to, name(hand).in_a_tie); });
        if (quoted) *out++ = '"';
        return out;
    }

    template <class ScoredLine>
    HR_INLINE u8* put_csv(u8* out, const ScoredLine& deal, u64 line) const {
        out = deal.put_kept(put_number(put(out, wording_.head), line));
        out = put_names(put(out, ","), deal, 0);
        out = put(put_hands(put(out, ","), deal, 0, " | "), ",");
        if (const u32 leaders = deal.leaders(0)) {
            out = put(out, deal.size().categories.of(deal.score(0, lowest_bit(leaders))));
        }
        if (!wording_.with_low) return out;
        if (deal.size().halves == 1) return put(out, ",,");
        out = put_names(put(out, ","), deal, 1);
        return put_hands(put(out, ","), deal, 1, " | ");
    }

    template <class ScoredLine>
    HR_INLINE u8* put_json(u8* out, const ScoredLine& deal, u64 line) const {
        out = deal.put_kept(put_number(put(out, wording_.head), line));
        out = put_seats(put(out, ", \"winners\": ["), deal, 0, ", ", 0);
        if (deal.size().halves == 2) {
            out = put_seats(put(out, "], \"low_winners\": ["), deal, 1, ", ", 0);
        }
        out = put(out, "], \"hands\": [");
        out = put_all_seats(out, deal, "null, ", [&](u8* to, int hand) {
            return put(deal.put_hand(put(to, "\""), hand), "\", ");
        });
        out = put(out - 2, "], \"categories\": [");
        out = put_all_seats(out, deal, "null, ", [&](u8* to, int hand) {
            return put(put(to, deal.size().categories.of(deal.score(0, hand))), ", ");
        });
        return put(out - 2, "]}");
    }

    // The line, then three fields for each seat: its score, its low score and its hand.
    template <class ScoredLine>
    static u8* put_record(u8* out, const ScoredLine& deal, u64 line) {
        return put_all_seats(put_number(out, line), deal, "\x1f\x1f\x1f", [&](u8* to, int hand) {
            for (int half = 0; half < 2; half++) {
                *to++ = FIELD_MARK;
                to = put_number(to, half < deal.size().halves ? u64(deal.score(half, hand)) : 0);
            }
            *to++ = FIELD_MARK;
            return deal.put_hand(to, hand);
        });
    }

    template <class ScoredLine>
    HR_INLINE bool leads(const ScoredLine& deal) {
        bool any = false;
        for (int half = 0; half < deal.size().halves; half++) {
            if (!deal.leaders(half)) continue;
            const Score score = deal.score(half, lowest_bit(deal.leaders(half)));
            any |= score >= best_[half];
            best_[half] = std::max(best_[half], score);
        }
        return any;
    }

    template <class ScoredLine>
    HR_INLINE void add_to_totals(const ScoredLine& deal) {
        for (int half = 0; half < deal.size().halves; half++) {
            const u32 leaders = deal.leaders(half);
            const bool tied = leaders & (leaders - 1);
            for (u32 left = leaders; left; left &= left - 1) {
                totals_[deal.seat(lowest_bit(left))][2 * half + tied]++;
            }
        }
        seats_seen_ = std::max(seats_seen_, deal.seat_count());
    }

    const Form form_;
    const Wording& wording_;
    TextBuffer* out_ = nullptr;
    size_t fixed_room_ = 0;
    Score best_[2] = {};
    u64 totals_[WINNER_BITS][4] = {};
    int seats_seen_ = 0;
};

}  // namespace hr
