// A table with a place for every row: by its kinds in order, or by their multiset.
#include <cmath>

#include "index/multisets.hpp"
#include "score/scorer.hpp"

namespace hr {
namespace {

constexpr double MOST_PLACES = 1 << 26;

class Direct final : public Method {
public:
    explicit Direct(const Scorer& scorer)
        : kinds_(scorer.plan.kinds),
          kind_of_(map_of(scorer.deck().cards, kinds_.of)),
          width_(scorer.width),
          ordered_(scorer.plan.index == Plan::Index::ORDERED),
          distinct_(*std::max_element(kinds_.supply.begin(), kinds_.supply.end()) == 1) {
        require(width_ <= MAX_PLAYING, "too many cards for a direct table");
        double span = double(multiset_span(kinds_.size(), width_, distinct_));
        if (ordered_) span = std::pow(double(kinds_.size()), width_);
        require(span <= MOST_PLACES, "too many places for a direct table");
        table_ = ScoreTable(size_t(span), scorer.classes->top);
        fill(*make_subsets(scorer));
    }

    Score score_row(const u8* row) const override {
        u8 kinds[MAX_PLAYING];
        u32 index = 0;
        for (int c = 0; c < width_; c++) {
            kinds[c] = kinds_.of[row[c]];
            index = index * u32(kinds_.size()) + kinds[c];
        }
        return table_[ordered_ ? index : multiset_number(kinds, width_, distinct_)];
    }

    bool score_block(const Block& block, int count, Score* out) const override {
        alignas(32) u32 index[BLOCK];
        find_places(block, count, index);
        with_stages(
            [&](auto stages) { stages.look_up(table_, index, block.upcoming, count, out); });
        return false;
    }

private:
    void find_places(const Block& block, int count, u32* index) const {
        alignas(32) Column columns[MAX_PLAYING];
        for (int c = 0; c < width_; c++) kind_of_.apply(block.column[c], columns[c], count);
        const Block kinds = Block::of(columns, width_);
        with_stages([&](auto stages) {
            if (ordered_)
                stages.ordered_index(kinds.column, width_, u32(kinds_.size()), count, index);
            else
                stages.unordered_index(kinds.column, width_, distinct_, count, index);
        });
    }

    // Has a slower method score an example of every row.
    void fill(const Method& source) {
        alignas(32) Column cards[MAX_PLAYING] = {};
        const Block block = Block::of(cards, width_);
        int rows = 0;
        auto flush = [&] {
            alignas(32) u32 index[BLOCK];
            alignas(32) Score scores[BLOCK];
            find_places(block, whole_vectors(rows), index);
            source.score_block(block, whole_vectors(rows), scores);
            for (int i = 0; i < rows; i++) table_.set(index[i], scores[i]);
            rows = 0;
        };
        auto add = [&](const u8* kinds) {
            for (int c = 0; c < width_; c++) cards[c][rows] = kinds_.example[kinds[c]];
            if (++rows == BLOCK) flush();
        };
        std::vector<u8> kinds;
        each_multiset(kinds_.supply, width_, [&](const u8* rising) {
            kinds.assign(rising, rising + width_);
            do add(kinds.data());
            while (ordered_ && std::next_permutation(kinds.begin(), kinds.end()));
        });
        flush();
    }

    const Kinds& kinds_;
    const ByteMap kind_of_;
    const int width_;
    const bool ordered_, distinct_;
    ScoreTable table_;
};

}  // namespace

std::unique_ptr<Method> make_direct(const Scorer& scorer) {
    return std::make_unique<Direct>(scorer);
}

}  // namespace hr
