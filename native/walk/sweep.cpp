// Two ranges against each other, in time linear in their sizes for each board.
#include <limits>
#include <map>

#include "score/deals.hpp"
#include "walk/equity.hpp"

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
        for (int seat = 0; seat < 2; seat++)
            for (const Combo& combo : contest.ranges[seat]) {
                u16& at = index_[key(combo.first, combo.second)];
                if (at == NONE) at = u16(size()), first.push_back(combo.first), second.push_back(combo.second), weight.emplace_back(), count.emplace_back();
                (seat ? weight[at].b : weight[at].a) = combo.weight, (seat ? count[at].b : count[at].a) = 1;
            }
        u64 likeness[MAX_SUITS + 1];
        boards.likeness(likeness);
        for (int suit = 1; suit < boards.deck().suits; suit++) {
            int twin = 0;
            while (twin < suit && (likeness[twin] != likeness[suit] || !survives_swap(twin, suit))) twin++;
            if (twin == suit) likeness[suit] = mix(likeness[suit] + u64(suit));
        }
        twins = Twins(likeness, boards.deck().suits);
        boards.seats = 1, boards.held[0] = 2;
    }

    size_t size() const { return first.size(); }

    // The same for combinations that swapping twins turns into each other.
    u32 orbit(size_t i) const {
        const Deck& deck = boards.deck();
        auto plain = [&](u8 card) { return deck.natural[deck.rank[card]][twins.first(deck.suit[card])]; };
        return key(plain(first[i]), plain(second[i])) << 1 | u32(deck.suit[first[i]] == deck.suit[second[i]]);
    }

private:
    static constexpr u16 NONE = 0xffff;
    static u32 key(u8 a, u8 b) { return u32(std::max(a, b)) << 8 | std::min(a, b); }

    bool survives_swap(int one, int other) const {
        const Deck& deck = boards.deck();
        if (deck.wild_supply) return false;  // boards tell wild cards apart only by face
        auto swapped = [&](u8 card) {
            const int suit = deck.suit[card];
            return deck.natural[deck.rank[card]][suit == one ? other : suit == other ? one : suit];
        };
        for (size_t i = 0; i < size(); i++) {
            const u16 image = index_[key(swapped(first[i]), swapped(second[i]))];
            if (image == NONE || weight[image].a != weight[i].a || weight[image].b != weight[i].b) return false;
        }
        return true;
    }

    std::vector<u16> index_;
};

class Sweeper {
public:
    static constexpr bool BY_SCORES = false;

    // For each combination, the weight of either range that it beats, and that it beats or ties.
    struct Beaten { Both below, up_to; };
    std::vector<Beaten> beaten;

    explicit Sweeper(const Field& field)
        : beaten(field.size()), field_(field), live_(field.size() + 1), sorted_(field.size()), first_(field.size() + 32),
          second_(field.size() + 32), scores_(field.size() + 32), place_(size_t(field.boards.high->classes->top) + 1),
          occurs_(place_.size() / 64 + 1) {}

    void visit(const Deal& deal, u64 ways) {
        const size_t live = score_combos(deal);
        sort_by_score(live);
        const double times = double(ways);
        Both total, with_card[256];
        const u8 *first = field_.first.data(), *second = field_.second.data();
        const Both* weight = field_.weight.data();
        const u16* group = sorted_.data();
        for (const u32 end : ends_) {
            // Taking out each card's combinations takes out the combination itself twice, once it is in.
            const u16* last = sorted_.data() + end;
            for (const u16* i = group; i != last; i++)
                beaten[*i].below = beaten[*i].below + (total - with_card[first[*i]] - with_card[second[*i]]) * times;
            for (const u16* i = group; i != last; i++) {
                const Both w = weight[*i];
                total = total + w, with_card[first[*i]] = with_card[first[*i]] + w, with_card[second[*i]] = with_card[second[*i]] + w;
            }
            for (const u16* i = group; i != last; i++)
                beaten[*i].up_to = beaten[*i].up_to + (total - with_card[first[*i]] - with_card[second[*i]] + weight[*i]) * times;
            group = last;
        }
    }

private:
    size_t score_combos(const Deal& deal) {
        u8 on_board[256] = {};
        Block block;
        for (int c = 0; c < deal.board; c++) {
            on_board[deal.row[0][2 + c]] = 1;
            std::memset(board_[c], deal.row[0][2 + c], BLOCK), block.column[2 + c] = board_[c];
        }
        const u8 *all_first = field_.first.data(), *all_second = field_.second.data();
        u8 *first = first_.data(), *second = second_.data();
        u16* ids = live_.data();
        size_t live = 0;
        for (size_t i = 0, n = field_.size(); i < n; i++) {
            const u8 a = all_first[i], b = all_second[i];
            ids[live] = u16(i), first[live] = a, second[live] = b;
            live += !(on_board[a] | on_board[b]);
        }
        // Padding to whole vectors is cheaper than a scalar tail.
        const size_t padded = (live + 31) & ~size_t(31);
        std::fill(first + live, first + padded, first[0]), std::fill(second + live, second + padded, second[0]);
        for (size_t at = 0; at < padded; at += BLOCK) {
            block.column[0] = first + at, block.column[1] = second + at;
            require(deal.high->score_block(block, int(std::min<size_t>(BLOCK, padded - at)), &scores_[at]), "dealt an impossible hand");
        }
        return live;
    }

    // A counting sort that visits only the scores which occur.
    void sort_by_score(size_t live) {
        for (size_t i = 0; i < live; i++) place_[scores_[i]]++, occurs_[scores_[i] >> 6] |= u64(1) << (scores_[i] & 63);
        ends_.clear(), distinct_.clear();
        u32 filled = 0;
        for (size_t word = 0; word < occurs_.size(); word++)
            for (u64& bits = occurs_[word]; bits; bits &= bits - 1) {
                const size_t score = word * 64 + size_t(lowest_bit(bits));
                place_[score] = u16(filled += place_[score]);
                ends_.push_back(filled), distinct_.push_back(u32(score));
            }
        for (size_t i = 0; i < live; i++) sorted_[--place_[scores_[i]]] = live_[i];
        for (const u32 score : distinct_) place_[score] = 0;
    }

    const Field& field_;
    std::vector<u16> live_, sorted_;
    std::vector<u8> first_, second_;
    std::vector<Score> scores_;
    std::vector<u16> place_;
    std::vector<u64> occurs_;
    std::vector<u32> ends_, distinct_;
    Column board_[MAX_ROW];
};

bool can_sweep(const Contest& contest) {
    const Deal& deal = contest.deal;
    // The walker pools wild cards by face, which a range's own wild cards would see through.
    const bool plain_cards = deal.deck().single && deal.deck().wild_supply <= 1 && deal.deck().suits > 1;
    return deal.seats == 2 && !contest.ranges[0].empty() && !contest.ranges[1].empty() && plain_cards && !deal.low && !contest.ordered();
}

double work_of(const Field& field) {
    const Deal& deal = field.boards;
    const double boards = deal.shown == deal.board ? 1 : Draw(deal.deck(), deal.left, deal.board - deal.shown).visits(Needs{}, field.twins);
    return 1e5 + boards * (500 + double(field.size()) * (4 + deal.high->cost()));
}

// For each combination, how much of either range can be dealt beside it.
std::vector<Both> compatible(const Field& field, const std::vector<Both>& amount) {
    Both total, with_card[256];
    for (size_t i = 0; i < field.size(); i++) {
        total = total + amount[i];
        for (const u8 card : {field.first[i], field.second[i]}) with_card[card] = with_card[card] + amount[i];
    }
    std::vector<Both> beside;
    for (size_t i = 0; i < field.size(); i++) beside.push_back(total - with_card[field.first[i]] - with_card[field.second[i]] + amount[i]);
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

    // A board stood for its renamings, so each combination gets the mean of its own.
    struct Orbit { Both below, up_to; int members = 0; };
    std::map<u32, Orbit> orbits;
    std::vector<Orbit*> orbit_of;
    for (size_t i = 0; i < field.size(); i++) {
        Orbit& orbit = orbits[field.twins.any ? field.orbit(i) : u32(i)];
        orbit_of.push_back(&orbit), orbit.members++;
        sweepers.each([&](const Sweeper& part) { orbit.below = orbit.below + part.beaten[i].below, orbit.up_to = orbit.up_to + part.beaten[i].up_to; });
    }
    const double boards = double(binomial(contest.deal.stock().size() - 4, contest.deal.board - contest.deal.shown));
    const std::vector<Both> weights = compatible(field, field.weight), counts = compatible(field, field.count);
    Shares shares(2);
    for (int seat = 0; seat < 2; seat++)
        for (size_t i = 0; i < field.size(); i++) {
            const double mine = field.weight[i].of(seat), faced = weights[i].of(!seat) * boards;
            if (!mine || !counts[i].of(!seat)) continue;
            const Orbit& orbit = *orbit_of[i];
            const double won = std::max(0.0, std::min(faced, orbit.below.of(!seat) / orbit.members));
            const double tied = std::max(0.0, std::min(faced, orbit.up_to.of(!seat) / orbit.members) - won);
            Shares::Seat& to = shares.seats[seat];
            to.win += mine * won, to.tie += mine * tied, to.equity += mine * (won + tied / 2);
            if (faced > 0) shares.by_combo[seat].emplace_back(field.first[i], field.second[i], (won + tied / 2) / faced);
            if (!seat) shares.weight += mine * faced, shares.deals += counts[i].b * boards;
        }
    return shares;
}

}  // namespace hr
