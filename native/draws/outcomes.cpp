#include "draws/outcomes.hpp"

#include "score/scorer.hpp"

namespace hr {

HandOutcomes score_hands(std::shared_ptr<const DrawSpace> held, const Scorer& scorer,
                         const std::vector<u32>& of_score, Job& job) {
    const DrawSpace& space = *held;
    require(scorer.width == space.size && !of_score.empty(), "the scorer is of another size");
    HandOutcomes outcomes{std::move(held), std::vector<u32>(space.wholes()),
                          size_t(*std::max_element(of_score.begin(), of_score.end())) + 1};
    space.each_run(space.all, job, [&](int, PartialHand hand, u32 place, u32 count) {
        Column columns[MAX_ROW] = {};
        Score scores[BLOCK];
        Block block;
        for (int c = 0; c < space.size; c++) block.column[c] = columns[c];
        u32* out = &outcomes.of_hand[place - space.first_whole()];
        for (u32 done = 0; done < count; done += BLOCK) {
            const int rows = int(std::min<u32>(BLOCK, count - done));
            for (int row = 0; row < rows; row++) {
                for (int c = 0; c < space.size; c++) columns[c][row] = space.numbers[hand.card[c]];
                space.advance(hand);
            }
            // A hand of more copies than the deck has is a bad row. No draw ever reaches it.
            scorer.score_block(block, rows, scores);
            for (int row = 0; row < rows; row++)
                *out++ = of_score.at(size_t(std::max(0, scores[row])));
        }
    });
    return outcomes;
}

std::vector<u64> HandOutcomes::ways(Job& job) const {
    require(job.threads == 1, "the ways are tallied by one thread");
    std::vector<u64> found(count);
    space->each_run(space->all, job, [&](int, PartialHand hand, u32 place, u32 hands) {
        for (u32 i = 0; i < hands; i++) {
            found[of_hand[place - space->first_whole() + i]] += space->ways(hand.card);
            space->advance(hand);
        }
    });
    return found;
}

}  // namespace hr
