#include "score/group_table.hpp"

#include "index/multisets.hpp"

namespace hr {

bool GroupTable::build(const Scorer& scorer, size_t group) {
    const Classes& classes = *scorer.classes;
    const SecondLook& look = scorer.plan.looks[group];
    const Kinds& kinds = look.kinds;
    const int width = scorer.width, need = classes.classifier.groups[group].need;
    std::vector<std::vector<u8>> subsets;  // by how many cards are not passed over
    for (int count = 0; count <= width; count++) subsets.push_back(choices(count, classes.size));

    std::vector<int> inside = kinds.supply, outside = kinds.supply;
    for (size_t kind = 0; kind < kinds.size(); kind++) {
        const u8 card = kinds.example[kind];
        const bool is_inside = card != NO_CARD && (classes.classifier.groups_of(card) >> group & 1);
        (is_inside ? outside : inside)[kind] = 0;
    }
    std::vector<u8> multisets;
    std::vector<Score> values;
    for (int count = need; count <= width; count++) {
        each_multiset(inside, count, [&](const u8* within) {
            each_multiset(outside, width - count, [&](const u8* without) {
                multisets.insert(multisets.end(), within, within + count);
                multisets.insert(multisets.end(), without, without + width - count);
                u8 row[MAX_ROW] = {};
                size_t kept = 0;
                for (auto kind = multisets.end() - width; kind != multisets.end(); kind++)
                    if (kinds.example[*kind] != NO_CARD) row[kept++] = kinds.example[*kind];
                values.push_back(classes.best_value(row, subsets[kept], look.looked_at));
            });
        });
    }

    weight.resize(kinds.size());
    return hash.build(values, 30, [&](u64 attempt, PerfectHash::Value* hashed) {
        for (size_t kind = 0; kind < kinds.size(); kind++)
            weight[kind] = kinds.example[kind] == NO_CARD ? 0 : mix(attempt << 8 | kind);
        const u8* kind = multisets.data();
        for (size_t i = 0; i < values.size(); i++) {
            u64 sum = 0;
            for (int c = 0; c < width; c++) sum += weight[*kind++];
            hashed[i] = value_of(sum);
        }
    });
}

}  // namespace hr
