// Fills an array with random rows of cards.
#pragma once
#include "core/job.hpp"
#include "score/dealer.hpp"

namespace hr {

inline void deal_rows(const std::vector<u8>& stock, bool unlimited, u64 seed, size_t rows,
                      int width, u8* out, Job& job) {
    with_dealer(stock, unlimited, size_t(width), [&](const auto& dealer) {
        using Places = typename std::decay_t<decltype(dealer)>::Places;
        const std::unique_ptr<Places[]> places(new Places[width]);
        const std::unique_ptr<Column[]> cards(new Column[width]);
        std::vector<Column*> columns;
        for (int c = 0; c < width; c++) columns.push_back(&cards[c]);
        for (size_t first = 0; first < rows; first += BLOCK) {
            Random random(seed, first / BLOCK);
            dealer.deal(random, places.get(), 0, width, columns.data());
            const size_t count = std::min<size_t>(BLOCK, rows - first), stride = size_t(width);
            for (size_t c = 0; c < stride; c++) {
                u8* __restrict to = out + first * stride + c;
                const u8* from = cards[c];
                for (size_t i = 0; i < count; i++) to[i * stride] = from[i];
            }
            job.report(0, double(first) / double(rows));
        }
    });
}

}  // namespace hr
