// One stage in one view: what each move is worth to each hand, and which is the best.
#pragma once
#include <limits>

#include "house/numbers.hpp"
#include "house/showdowns.hpp"

namespace hr::house {

// Each table has a row for each position or exit, and a column for each hand.
template <class Number>
class Desk {
public:
    Desk(const Stage& stage, const PlayerHands& hands)
        : exits(stage.exits * hands.count()),
          values(stage.positions.size() * hands.count()),
          best(values.size()),
          stage_(stage),
          hands_(hands),
          made_(hands.count()) {
        for (const std::vector<Move>& moves : stage.positions)
            for (const Move& move : moves)
                if (move.needs) least_need_ = std::min(least_need_, move.needs);
    }

    std::vector<Number> exits;
    std::vector<Number> values;  // by position, under best play
    std::vector<u8> best;
    // For the tally: in how many orders of the view's cards best play comes here.
    std::vector<u64> reach;   // by position
    std::vector<u64> onward;  // by exit

    // In the last stage, the exits' values come from the showdowns.
    void settle(const Game& game, const Showdowns& showdowns) {
        const size_t count = hands_.count();
        const size_t endings = stage_.exits;
        const Showdowns::Parts* parts = showdowns.parts.data();
        const u32* band = showdowns.band.data();
        for (size_t ending = 0; ending < endings; ending++) {
            const u64* nets = &game.nets[ending * PARTS];
            Number* to = &exits[ending * count];
            for (size_t hand = 0; hand < count; hand++) {
                const u64* net = nets + band[hand] * endings * PARTS;
                Number value{};
                for (size_t part = 0; part < PARTS; part++)
                    value += product<Number>(net[part], parts[hand][part]);
                to[hand] = value;
            }
        }
    }

    // Fills `values` and `best` from `exits`.
    void choose(const View& view, Job& job) {
        const size_t count = hands_.count();
        for (u32 hand = 0; stage_.so_far && hand < count; hand++) {
            if (hand % 256 == 0) job.report_again();
            if (hands_.ways(hand, view))
                made_[hand] = score_so_far(*stage_.so_far, hands_.cards(hand), view.board,
                                           view.board_size, least_need_);
        }
        for (size_t position = 0; position < stage_.positions.size(); position++) {
            const std::vector<Move>& moves = stage_.positions[position];
            Number* value = &values[position * count];
            std::fill_n(&best[position * count], count, 0);
            if (moves[0].needs)
                std::fill_n(value, count, Number{});
            else
                std::copy_n(&exits[moves[0].exit * count], count, value);
            for (size_t move = moves[0].needs ? 0 : 1; move < moves.size(); move++)
                take_if_better(moves[move], u8(move), value, &best[position * count]);
        }
    }

    // Fills `onward` from `reach`, by the moves given.
    void follow(const u8* taken) {
        const size_t count = hands_.count();
        onward.assign(exits.size(), 0);
        for (size_t position = 0; position < stage_.positions.size(); position++) {
            const Move* moves = stage_.positions[position].data();
            const size_t row = position * count;
            for (size_t hand = 0; hand < count; hand++)
                onward[moves[taken[row + hand]].exit * count + hand] += reach[row + hand];
        }
    }

    // In the last stage, adds the deals of this view to those of their endings.
    void tally(const View& view, const Showdowns& showdowns, Number* to) const {
        const size_t count = hands_.count();
        for (size_t ending = 0; ending < stage_.exits; ending++)
            for (size_t hand = 0; hand < count; hand++) {
                const u64 ways = onward[ending * count + hand] * view.ways;
                if (!ways) continue;
                Number* its = to + (showdowns.band[hand] * stage_.exits + ending) * PARTS;
                for (size_t part = 0; part < PARTS; part++)
                    its[part] += product<Number>(ways, showdowns.parts[hand][part]);
            }
    }

    // The first position's moves, for one hand of each class. `own` is the size of a hand.
    StrategyRows rows(const View& view, int own) const {
        std::vector<const u32*> renamings;
        for (const Renaming& renaming : view.symmetry.renamings())
            renamings.push_back(hands_.renamed(renaming));
        StrategyRows rows;
        for (u32 hand = 0; hand < hands_.count(); hand++) {
            const auto is_higher = [&](const u32* renamed) { return renamed[hand] > hand; };
            const auto is_same = [&](const u32* renamed) { return renamed[hand] == hand; };
            if (std::any_of(renamings.begin(), renamings.end(), is_higher)) continue;
            const u64 ways = hands_.ways(hand, view);
            if (!ways) continue;
            const u64 members =
                renamings.size() / u64(std::count_if(renamings.begin(), renamings.end(), is_same));
            rows.cards.insert(rows.cards.end(), hands_.cards(hand), hands_.cards(hand) + own);
            rows.cards.insert(rows.cards.end(), view.board, view.board + view.board_size);
            rows.cards.insert(rows.cards.end(), view.seen, view.seen + view.seen_size);
            rows.ways.push_back(view.ways * ways * members * hands_.stands_for(hand));
            rows.best.push_back(best[hand]);
            for (const Move& move : stage_.positions[0])
                rows.values.push_back(made_[hand] < move.needs
                                          ? std::numeric_limits<double>::quiet_NaN()
                                          : to_double(exits[move.exit * hands_.count() + hand]) /
                                                double(ways));
        }
        return rows;
    }

private:
    // Of equal moves, the earlier stays.
    void take_if_better(Move move, u8 number, Number* value, u8* taken) {
        const size_t count = hands_.count();
        on_best_path([=, offered = &exits[move.exit * count], made = made_.data()] {
            for (size_t hand = 0; hand < count; hand++) {
                const bool better = (made[hand] >= move.needs) & (value[hand] < offered[hand]);
                value[hand] = better ? offered[hand] : value[hand];
                taken[hand] = better ? number : taken[hand];
            }
        });
    }

    const Stage& stage_;
    const PlayerHands& hands_;
    Score least_need_ = INT32_MAX;
    std::vector<Score> made_;  // by hand: its score so far, where a move needs one
};

}  // namespace hr::house
