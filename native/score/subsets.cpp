// The method of last resort: the best over sub-rows, each scored by a narrower scorer; or, with
// none, the definition itself.
#include "score/scorer.hpp"

namespace hr {
namespace {

class Subsets final : public Method {
public:
    explicit Subsets(const Scorer& scorer)
        : scorer_(scorer), inner_(scorer.plan.inner.get()), cover_(scorer.plan.cover) {
        if (inner_) inner_->method();
    }

    Score score_row(const u8* row) const override {
        if (!inner_) return scorer_.by_definition(row);
        Score best = 0;
        for (size_t at = 0; at < cover_.size();) {
            u8 part[MAX_ROW];
            for (int c = 0; c < inner_->width; c++) part[c] = row[cover_[at++]];
            best = std::max(best, inner_->method().score_row(part));
        }
        return best;
    }

    bool score_block(const Block& block, int count, Score* out) const override {
        if (!inner_) {
            score_one_by_one(block, count, out);
            return false;
        }
        std::fill_n(out, count, 0);
        for (size_t at = 0; at < cover_.size();) {
            Block part;
            part.upcoming = at ? nullptr : block.upcoming;
            for (int c = 0; c < inner_->width; c++) part.column[c] = block.column[cover_[at++]];
            alignas(32) Score scores[BLOCK];
            inner_->method().score_block(part, count, scores);
            on_best_path([=, &scores] {
                for (int i = 0; i < count; i++) out[i] = std::max(out[i], scores[i]);
            });
        }
        return false;
    }

private:
    void score_one_by_one(const Block& block, int count, Score* out) const {
        u8 row[MAX_ROW];
        for (int i = 0; i < count; i++) {
            block.copy_row(i, scorer_.width, row);
            out[i] = scorer_.by_definition(row);
        }
    }

    const Scorer& scorer_;
    const Scorer* inner_;
    const std::vector<u8>& cover_;
};

}  // namespace

std::unique_ptr<Method> make_subsets(const Scorer& scorer) {
    return std::make_unique<Subsets>(scorer);
}

}  // namespace hr
