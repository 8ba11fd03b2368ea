#include "walk/walker.hpp"

#include <limits>

namespace hr {

Walker::Walker(const Deal& deal, bool ordered) : deal_(deal), ordered_(ordered) {
    const Deck& deck = deal.deck();
    for (int seat = -1; seat < deal.seats; seat++) {
        const int count = seat < 0 ? deal.board - deal.shown : deal.own - deal.held[seat];
        if (count) stages_.push_back({seat, std::make_unique<Pick>(deck, deal_.left, count)});
    }
    if (stages_.empty()) return;
    first_total_ = stages_[0].pick->total();
    const bool listable = deal.high->plan.listable && (!deal.low || deal.low->plan.listable);
    if (listable && !ordered) listable_ = RankList::of(deck, stages_.back().pick->count);
}

double Walker::orders() const {
    double orders = 1;
    for (const Stage& stage : stages_)
        for (int n = 2; ordered_ && n <= stage.pick->count; n++) orders *= n;
    return orders;
}

double Walker::total_ways() const {
    double left = 0, ways = orders();
    for (const u8 card : deal_.deck().cards) left += deal_.left[card];
    for (const Stage& stage : stages_)
        for (int n = 1; n <= stage.pick->count; n++)
            ways *= deal_.deck().unlimited ? left : left-- / n;
    return ways < 9e18 ? ways : std::numeric_limits<double>::infinity();
}

// Later picks depend on earlier ones, so this follows one deal down. It deals suit by suit, which
// is where suits matter, and where most classes are.
double Walker::work() {
    if (total_ways() > 9e18) return total_ways();
    const Deal start = deal_;
    const double scoring = deal_.seats * (deal_.high->cost() + (deal_.low ? deal_.low->cost() : 0));
    double visits = 1, work = stages_.empty() ? scoring : 0;
    for (const Stage& stage : stages_) {
        const SuitThresholds needs = deal_.needs(stage.seat);
        const int count = stage.pick->count;
        work += 150 * visits;
        double here =
            stage.pick->visits(needs, &stage == &stages_[0] ? deal_.symmetry() : no_symmetry_);
        for (int n = 2; ordered_ && n <= count; n++) here *= n;
        visits *= std::min(here, stage.pick->total() * (deal_.deck().unlimited ? 1 : orders()));
        if (&stage == &stages_.back()) {
            const double picking = ordered_ || stage.pick->by_classes(needs, 0) ? 20 : 4;
            work += visits * (by_list(stage, needs) ? 1.5 + deal_.seats * deal_.halves()
                                                    : picking + scoring);
            break;
        }
        u8 cards[MAX_ROW];
        for (int c = 0; c < count; c++) {
            const int suit =
                stage.seat < 0 && c < 3 ? 0 : (c + stage.seat + 2) % deal_.deck().suits;
            for (const u8 card : deal_.deck().cards) {
                if (!deal_.left[card]) continue;
                cards[c] = card;
                if (deal_.deck().suit[card] == suit && !deal_.deck().wild[card]) break;
            }
            deal_.take(cards[c]);
        }
        place(stage, cards);
    }
    deal_ = start;
    return work;
}

}  // namespace hr
