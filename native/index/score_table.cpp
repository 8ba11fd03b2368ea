#include "index/score_table.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace hr {

// A large table is read at random, so with small pages nearly every read would miss the TLB.
ScoreTable::ScoreTable(size_t size, Score top) : wide_(top > 0xffff) {
    constexpr size_t HUGE_PAGE = size_t(1) << 21;
    const size_t wanted = size * (wide_ ? 4 : 2), unit = wanted >= HUGE_PAGE / 8 ? HUGE_PAGE : 64;
    const size_t bytes = (wanted + unit - 1) / unit * unit;
    size_t room = bytes + unit;
    memory_.reset(new u8[room]);
    items_ = memory_.get();
    std::align(unit, bytes, items_, room);
#ifdef MADV_HUGEPAGE
    if (unit == HUGE_PAGE) madvise(items_, bytes, MADV_HUGEPAGE);
#endif
    std::memset(items_, 0, wanted);
}

}  // namespace hr
