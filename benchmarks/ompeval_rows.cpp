// OMPEval at its best: a plain loop over rows of seven cards, which checks nothing.
#include <cstddef>
#include <cstdint>

#include "omp/HandEvaluator.h"

extern "C" __attribute__((visibility("default"))) void score_sevens(const std::uint8_t* cards,
                                                                    std::size_t rows,
                                                                    std::uint16_t* scores) {
    static const omp::HandEvaluator evaluator;
    for (std::size_t row = 0; row < rows; row++, cards += 7) {
        omp::Hand hand = omp::Hand::empty();
        for (int c = 0; c < 7; c++) hand += omp::Hand(cards[c]);
        scores[row] = evaluator.evaluate(hand);
    }
}
