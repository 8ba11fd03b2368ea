// An array of scores or other small numbers, in two bytes each where they fit.
#pragma once
#include "core/common.hpp"

namespace hr {

class ScoreTable {
public:
    ScoreTable() = default;
    ScoreTable(size_t size, Score top);  // all zero

    // Calls `body` with a pointer to the items, of whichever type they are.
    template <class Body>
    HR_INLINE auto with_items(Body&& body) const {
        if (wide_) return body(static_cast<const Score*>(items_));
        return body(static_cast<const u16*>(items_));
    }

    HR_INLINE Score operator[](size_t at) const {
        return with_items([=](auto items) { return Score(items[at]); });
    }

    // For a table whose top is known to fit two bytes.
    u16* narrow() const { return static_cast<u16*>(items_); }

    void set(size_t at, Score score) {
        if (wide_)
            static_cast<Score*>(items_)[at] = score;
        else
            static_cast<u16*>(items_)[at] = u16(score);
    }

private:
    std::unique_ptr<u8[]> memory_;
    void* items_ = nullptr;
    bool wide_ = false;
};

}  // namespace hr
