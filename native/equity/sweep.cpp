// Two ranges against each other, in time linear in their sizes for each board.
#include <limits>
#include <map>

#include "equity/equity.hpp"
#include "score/deals.hpp"

namespace hr {
namespace {

// A number for each of the two seats.
struct Both {
    double a = 0, b = 0;

    HR_INLINE Both operator+(Both o) const { return {a + o.a, b + o.b}; }
    HR_INLINE Both operator-(Both o) const { return {a - o.a, b - o.b}; }
    HR_INLINE Both operator*(double by) const { return {a * by, b * by}; }
    double of(int seat) const { return seat ? b : a; }
};

// The combinations of both ranges, each once, with its weight in either.
struct Field {
    std::vector<u8> first, second;
    std::vector<Both> weight;
    std::vector<Both> count;  // 1 where the weight is not 0
    Deal boards;              // a deal in which only the board is open
    Twins twins;

    explicit Field(const Contest& contest) : boards(contest.deal), index_(65536, NONE) {
        for (int seat = 0; seat < 2; seat++) add_range(*contest.ranges[seat], seat);
        u64 likeness[MAX_SUITS + 1];
        boards.likeness(likeness);
        for (int suit = 1; suit < boards.deck().suits; suit++) {
            int twin = 0;
            while (twin < suit && (likeness[twin] != likeness[suit] || !survives_swap(twin, suit)))
                twin++;
            if (twin == suit) likeness[suit] = mix(likeness[suit] + u64(suit));
        }
        twins = Twins(likeness, boards.deck().suits);
        boards.seats = 1;
        boards.held[0] = 2;
    }

    size_t size() const { return first.size(); }

    // The same for combinations that swapping twins turns into each other.
    u32 orbit(size_t i) const {
        const Deck& deck = boards.deck();
        auto plain = [&](u8 card) {
            return deck.natural[deck.rank[card]][twins.first(deck.suit[card])];
        };
        return key(plain(first[i]), plain(second[i])) << 1 |
               u32(deck.suit[first[i]] == deck.suit[second[i]]);
    }

private:
    static constexpr u16 NONE = 0xffff;
    static u32 key(u8 a, u8 b) { return u32(std::max(a, b)) << 8 | std::min(a, b); }

    void add_range(const Hands& range, int seat) {
        for (size_t i = 0; i < range.count(); i++) {
            u16& at = index_[key(range[i][0], range[i][1])];
            if (at == NONE) {
                at = u16(size());
                first.push_back(range[i][0]);
                second.push_back(range[i][1]);
                weight.emplace_back();
                count.emplace_back();
            }
            (seat ? weight[at].b : weight[at].a) = range.relative_weight(i);
            (seat ? count[at].b : count[at].a) = 1;
        }
    }

    bool survives_swap(int one, int other) const {
        const Deck& deck = boards.deck();
        if (deck.wild_supply) return false;  // boards tell wild cards apart only by face
        auto swapped = [&](u8 card) {
            const int suit = deck.suit[card];
            return deck.natural[deck.rank[card]][suit == one ? other : suit == other ? one : suit];
        };
        for (size_t i = 0; i < size(); i++) {
            const u16 image = index_[key(swapped(first[i]), swapped(second[i]))];
            if (image == NONE || weight[image].a != weight[i].a || weight[image].b != weight[i].b)
                return false;
        }
        return true;
    }

    std::vector<u16> index_;
};

class Sweeper {
public:
    static constexpr bool BY_SCORES = false;

    // For each combination, the weight of either range that it beats, and that it beats or ties.
    // The second is short by the combination's own weight, which both of its cards take out.
    struct Beaten {
        Both part[2];
    };
    std::vector<Beaten> beaten;

    explicit Sweeper(const Field& field)
        : beaten(field.size()),
          field_(field),
          padded_((field.size() + 31) & ~size_t(31)),
          first_(padded_),
          second_(padded_),
          alive_(padded_),
          scores_(padded_),
          position_(padded_),
          sorted_(padded_),
          on_this_board_(padded_),
          place_(size_t(field.boards.high->classes->top) + 1),
          occurs_(place_.size() / 64 + 1) {}

    void visit(const Deal& deal, u64 ways) {
        score_combos(deal);
        sort_by_score();
        Both total, with_card[256];
        const Both* weight = field_.weight.data();
        const Entry* sorted = sorted_.data();
        Beaten* found = on_this_board_.data();
        // The combinations that hold a card of the board come first, and take no part.
        u32 before = ends_[0], begin = before;
        std::fill_n(found, begin, Beaten{});
        for (size_t group = 1; group <= ends_.size(); group++) {
            // The totals so far are what the last group beats or ties, and what this one beats.
            const u32 end = group < ends_.size() ? ends_[group] : begin;
            for (u32 i = before; i < end; i++)
                found[i].part[i < begin] =
                    total - with_card[sorted[i].first] - with_card[sorted[i].second];
            for (u32 i = begin; i < end; i++) {
                const Entry entry = sorted[i];
                const Both w = weight[entry.combo];
                total = total + w;
                with_card[entry.first] = with_card[entry.first] + w;
                with_card[entry.second] = with_card[entry.second] + w;
            }
            before = begin;
            begin = end;
        }
        on_best_path([found, times = double(ways), position = position_.data(),
                      sums = beaten.data(), size = beaten.size()] {
            for (size_t i = 0; i < size; i++) {
                const Beaten here = found[position[i]];
                sums[i] = {{sums[i].part[0] + here.part[0] * times,
                            sums[i].part[1] + here.part[1] * times}};
            }
        });
    }

private:
    struct Entry {
        u16 combo;
        u8 first, second;
    };

    // A combination that cannot be dealt is scored as one that can, and then given 0.
    void score_combos(const Deal& deal) {
        const u8* board = deal.row[0] + 2;
        const size_t size = field_.size();
        u8 *first = first_.data(), *second = second_.data(), *alive = alive_.data();
        std::copy_n(field_.first.data(), size, first);
        std::copy_n(field_.second.data(), size, second);
        std::fill_n(alive, size, u8(0xff));
        Block block;
        for (int c = 0; c < deal.board; c++) {
            std::memset(board_[c], board[c], BLOCK);
            block.column[2 + c] = board_[c];
            on_best_path([=, card = board[c]] {
                for (size_t i = 0; i < size; i++)
                    alive[i] &= u8(0 - ((first[i] != card) & (second[i] != card)));
            });
        }
        const size_t example = size_t(std::find(alive, alive + size, u8(0xff)) - alive);
        if (example == size) return std::fill(scores_.begin(), scores_.end(), 0);
        on_best_path([=, a = first[example], b = second[example], padded = padded_] {
            for (size_t i = 0; i < padded; i++)
                first[i] = u8((first[i] & alive[i]) | (a & ~alive[i]));
            for (size_t i = 0; i < padded; i++)
                second[i] = u8((second[i] & alive[i]) | (b & ~alive[i]));
        });
        for (size_t at = 0; at < padded_; at += BLOCK) {
            block.column[0] = first + at;
            block.column[1] = second + at;
            require(deal.high->score_block(block, int(std::min<size_t>(BLOCK, padded_ - at)),
                                           &scores_[at]),
                    "dealt an impossible hand");
        }
        on_best_path([=, scores = scores_.data(), padded = padded_] {
            for (size_t i = 0; i < padded; i++) scores[i] &= -Score(alive[i] & 1);
        });
    }

    // A counting sort that visits only the scores which occur. Each loop loads a batch before it
    // stores any of it, because a store to an address not yet known may hold up later loads.
    void sort_by_score() {
        constexpr size_t BATCH = 8;
        const Score* scores = scores_.data();
        u16 *place = place_.data(), *position = position_.data();
        u64* occurs = occurs_.data();
        for (size_t at = 0; at < padded_; at += BATCH) {
            Score batch[BATCH];
            std::copy_n(scores + at, BATCH, batch);
            for (size_t i = 0; i < BATCH; i++) {
                position[at + i] = place[batch[i]]++;
                occurs[batch[i] >> 6] |= u64(1) << (batch[i] & 63);
            }
        }
        ends_.clear();
        distinct_.clear();
        occurs[0] |= 1;
        u32 filled = 0;
        for (size_t word = 0; word < occurs_.size(); occurs[word++] = 0)
            for (u64 bits = occurs[word]; bits; bits &= bits - 1) {
                const size_t score = word * 64 + size_t(lowest_bit(bits));
                const u32 count = place[score];
                place[score] = u16(filled);
                filled += count;
                ends_.push_back(filled);
                distinct_.push_back(u32(score));
            }
        const u8 *first = first_.data(), *second = second_.data();
        for (size_t at = 0; at < padded_; at += BATCH) {
            u16 to[BATCH];
            for (size_t i = 0; i < BATCH; i++)
                to[i] = u16(position[at + i] + place[scores[at + i]]);
            for (size_t i = 0; i < BATCH; i++) {
                position[at + i] = to[i];
                sorted_[to[i]] = {u16(at + i), first[at + i], second[at + i]};
            }
        }
        for (const u32 score : distinct_) place[score] = 0;
    }

    const Field& field_;
    const size_t padded_;  // to whole vectors, which is cheaper than a scalar tail
    std::vector<u8> first_, second_, alive_;
    std::vector<Score> scores_;
    std::vector<u16> position_;
    std::vector<Entry> sorted_;
    std::vector<Beaten> on_this_board_;
    std::vector<u16> place_;
    std::vector<u64> occurs_;
    std::vector<u32> ends_, distinct_;
    Column board_[MAX_ROW];
};

bool can_sweep(const Contest& contest) {
    const Deal& deal = contest.deal;
    // The walker pools wild cards by face, which a range's own wild cards would see through.
    const bool plain_cards =
        deal.deck().single && deal.deck().wild_supply <= 1 && deal.deck().suits > 1;
    return deal.seats == 2 && deal.own == 2 && contest.ranges[0] && contest.ranges[1] &&
           plain_cards && !deal.low && !contest.ordered();
}

double work_of(const Field& field) {
    const Deal& deal = field.boards;
    const double boards = deal.shown == deal.board
                              ? 1
                              : Draw(deal.deck(), deal.left, deal.board - deal.shown)
                                    .visits(SuitThresholds{}, field.twins);
    return 1e5 + boards * (500 + double(field.size()) * (4 + deal.high->cost()));
}

// For each combination, how much of either range can be dealt beside it.
std::vector<Both> compatible(const Field& field, const std::vector<Both>& amount) {
    Both total, with_card[256];
    for (size_t i = 0; i < field.size(); i++) {
        total = total + amount[i];
        for (const u8 card : {field.first[i], field.second[i]})
            with_card[card] = with_card[card] + amount[i];
    }
    std::vector<Both> beside;
    for (size_t i = 0; i < field.size(); i++)
        beside.push_back(total - with_card[field.first[i]] - with_card[field.second[i]] +
                         amount[i]);
    return beside;
}

}  // namespace

double sweep_work(const Contest& contest) {
    return can_sweep(contest) ? work_of(Field(contest)) : std::numeric_limits<double>::infinity();
}

Shares solve_by_sweep(const Contest& contest, Job& job) {
    require(can_sweep(contest), "these ranges cannot be swept");
    const Field field(contest);
    PerWorker<Sweeper> sweepers(job);
    const int parts = work_of(field) > WORTH_SHARING ? job.threads : 1;
    job.run(size_t(parts), [&](int worker, size_t part) {
        Walker walker(field.boards, false);
        walker.draw_single_boards();
        walker.walk(sweepers.get(worker, field), {&job, worker, int(part), parts}, field.twins);
    });

    const size_t left = contest.deal.stock().size();
    const int to_come = contest.deal.board - contest.deal.shown;
    const double boards = double(binomial(left - 4, to_come)),
                 boards_beside_one = double(binomial(left - 2, to_come));

    // A board stood for its renamings, so each combination gets the mean of its own.
    struct Orbit {
        Both below, up_to;
        int members = 0;
    };
    std::map<u32, Orbit> orbits;
    std::vector<Orbit*> orbit_of;
    for (size_t i = 0; i < field.size(); i++) {
        Orbit& orbit = orbits[field.twins.any ? field.orbit(i) : u32(i)];
        orbit_of.push_back(&orbit);
        orbit.members++;
        orbit.up_to = orbit.up_to + field.weight[i] * boards_beside_one;
        sweepers.each([&](const Sweeper& sweeper) {
            orbit.below = orbit.below + sweeper.beaten[i].part[0];
            orbit.up_to = orbit.up_to + sweeper.beaten[i].part[1];
        });
    }
    const std::vector<Both> weights = compatible(field, field.weight),
                            counts = compatible(field, field.count);
    Shares shares(2);
    for (int seat = 0; seat < 2; seat++)
        for (size_t i = 0; i < field.size(); i++) {
            const double mine = field.weight[i].of(seat), faced = weights[i].of(!seat) * boards;
            if (mine == 0 || counts[i].of(!seat) == 0) continue;
            const Orbit& orbit = *orbit_of[i];
            const double won =
                std::max(0.0, std::min(faced, orbit.below.of(!seat) / orbit.members));
            const double tied =
                std::max(0.0, std::min(faced, orbit.up_to.of(!seat) / orbit.members) - won);
            SeatSums& to = shares.seats[seat];
            to.win += mine * won;
            to.tie += mine * tied;
            to.equity += mine * (won + tied / 2);
            to.high = to.equity;
            const u8 hand[] = {field.first[i], field.second[i]};
            if (faced > 0) shares.by_hand[seat].add(hand, 2, (won + tied / 2) / faced);
            if (seat) continue;
            shares.weight += mine * faced;
            shares.deals += counts[i].b * boards;
        }
    return shares;
}

}  // namespace hr
