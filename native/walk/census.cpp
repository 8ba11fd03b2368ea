#include "walk/census.hpp"

#include "walk/odometer.hpp"

namespace hr {
namespace {

template <class Walk>
Counts count(const Deal& deal, const std::vector<Score>& bands, Job& job, Walk&& walk) {
    require(deal.seats == 1 && bands.size() < 255 && std::is_sorted(bands.begin(), bands.end()),
            "bad census");
    std::vector<u8> band_of(size_t(deal.high->classes->top) + 1, 255);
    for (size_t band = 0; band < bands.size(); band++) {
        const size_t end = band + 1 < bands.size() ? size_t(bands[band + 1]) : band_of.size();
        require(bands[band] >= 1 && size_t(bands[band]) <= end && end <= band_of.size(),
                "band past the scale");
        std::fill(band_of.begin() + bands[band], band_of.begin() + end, u8(band));
    }
    PerWorker<ScoreCounter> counters(job);
    walk([&](int worker) -> ScoreCounter& { return counters.get(worker, band_of); });
    Counts counts{std::vector<u64>(bands.size())};
    std::vector<u8> seen(band_of.size());
    counters.each([&](const ScoreCounter& counter) {
        for (size_t band = 0; band < bands.size(); band++)
            counts.by_band[band] += counter.ways_in(band);
        for (size_t score = 0; score < seen.size(); score++)
            seen[score] |= u8(counter.has_seen(score));
    });
    counts.distinct = u64(std::count(seen.begin() + 1, seen.end(), 1));
    return counts;
}

}  // namespace

Counts count_by_classes(const Deal& deal, const std::vector<Score>& bands, bool ordered, Job& job) {
    return count(deal, bands, job,
                 [&](auto&& counter_of) { walk_in_parts(deal, ordered, job, counter_of); });
}

Counts count_by_dealing(const Deal& deal, const std::vector<Score>& bands, Job& job) {
    const double total = Walker(deal, false).total_ways();
    std::atomic<u64> dealt{0};
    return count(deal, bands, job, [&](auto&& counter_of) {
        PerWorker<Odometer> odometers(job);
        job.run(std::max<size_t>(1, deal.stock().size()), [&](int worker, size_t first) {
            odometers.get(worker, deal, counter_of(worker), job, worker, dealt, total)
                .deal_from(first);
        });
    });
}

}  // namespace hr
