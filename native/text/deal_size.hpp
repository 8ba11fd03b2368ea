// How deals of one size are judged. The numbers of own and board cards settle the game.
#pragma once
#include "score/deals.hpp"
#include "text/buffer.hpp"

namespace hr {

// The name of each score's category, ready for the output.
class CategoryNames {
public:
    // `bands` has the lowest score of each, weakest first.
    CategoryNames(std::vector<Score> bands, const std::vector<std::string>& names) {
        require(!names.empty() && bands.size() == names.size(), "a name is needed for each band");
        require(bands[0] >= 0 && std::is_sorted(bands.begin(), bands.end()), "bad bands");
        for (const std::string& name : names) {
            names_.emplace_back(name);
            longest = std::max(longest, name.size());
        }
        highest_ = bands.back();
        while (highest_ >> shift_ >= 8192) shift_++;
        next_band_.assign(bands.begin() + 1, bands.end());
        next_band_.push_back(highest_ + i64(1));
        u32 category = 0;
        for (i64 score = 0; score <= highest_; score += i64(1) << shift_) {
            while (score >= next_band_[category]) category++;
            first_guess_.push_back(category);
        }
    }

    HR_INLINE Slice of(Score score) const {
        score = std::min(score, highest_);
        u32 category = first_guess_[score >> shift_];
        while (score >= next_band_[category]) category++;
        return names_[category];
    }

    const std::vector<Phrase>& all() const { return names_; }

    size_t longest = 0;

private:
    std::vector<Phrase> names_;
    std::vector<i64> next_band_;
    std::vector<u32> first_guess_;  // by a score's top bits
    Score highest_ = 0;
    int shift_ = 0;
};

struct DealSize {
    static constexpr int COUNT = (MAX_ROW + 1) * (MAX_ROW + 1);
    static int index_of(int own, int board) { return own * (MAX_ROW + 1) + board; }

    DealSize(Scorers of_halves, bool one_deck, CategoryNames names)
        : scorers(std::move(of_halves)),
          own(scorers.high->own),
          board(scorers.high->board),
          halves(scorers.low ? 2 : 1),
          shares_a_deck(one_deck && !scorers.high->deck().unlimited),
          categories(std::move(names)) {}

    const Scorer& scorer(int half) const { return half ? *scorers.low : *scorers.high; }
    const Deck& deck() const { return scorers.high->deck(); }

    const Scorers scorers;
    const int own, board, halves;
    const bool shares_a_deck;  // so a card in one hand cannot be in another
    const CategoryNames categories;
};

// The sizes that Python has allowed so far.
class DealSizes {
public:
    bool add(DealSize size) {
        auto& slot = sizes_[DealSize::index_of(size.own, size.board)];
        if (slot) return false;
        slot = std::make_unique<DealSize>(std::move(size));
        return true;
    }

    HR_INLINE const DealSize* find(int own, int board) const {
        if (own < 1 || board < 0 || own > MAX_ROW || board > MAX_ROW - own) return nullptr;
        return sizes_[DealSize::index_of(own, board)].get();
    }

private:
    std::unique_ptr<DealSize> sizes_[DealSize::COUNT];
};

}  // namespace hr
