#include "bindings/int_array.hpp"
#include "bindings/plan.hpp"
#include "score/deal_rows.hpp"

namespace hr {
namespace {

i64 score_array(const Scorer& scorer, nb::handle cards, nb::handle board, nb::handle scores,
                int threads) {
    const Buffer from(cards, PyBUF_RECORDS_RO), to(scores, Buffer::OUTPUT | PyBUF_FORMAT);
    const OptionalBoard shared(board);
    const IntArray own = int_array(from, 2);
    const int item_size = int(to.view.itemsize);
    require((item_size == 2 || item_size == 4) && to.size() == own.rows * size_t(item_size),
            "a score is needed for each row");
    require(reinterpret_cast<std::uintptr_t>(to.data()) % size_t(item_size) == 0 || !own.rows,
            "the scores are not aligned");
    return without_gil(threads, nb::none(), [&](Job& job) {
        return score_rows(scorer, own, shared.array, to.data(), item_size, job);
    });
}

i64 winners_array(const Scorer& scorer, nb::handle cards, nb::handle board, nb::handle active,
                  bool one_deck, nb::handle winners, int threads) {
    const Buffer from(cards, PyBUF_RECORDS_RO), to(winners, Buffer::OUTPUT);
    const OptionalBoard shared(board);
    const IntArray hands = int_array(from, 3);
    std::optional<Buffer> playing;
    if (!active.is_none())
        require(playing.emplace(active).size() == to.size(), "a flag is needed for each seat");
    require(to.size() == hands.rows * hands.seats, "a flag is needed for each seat");
    const DealArrays deals = {hands, shared.array, playing ? playing->data() : nullptr, one_deck};
    return without_gil(threads, nb::none(),
                       [&](Job& job) { return find_winners(scorer, deals, to.data(), job); });
}

// The score, the places of the cards that play, and whether the rules see a suit among those.
nb::tuple cards_in_play(const Scorer& scorer, const nb::bytes& cards) {
    const u8* row = static_cast<const u8*>(cards.data());
    require(cards.size() == size_t(scorer.width) && scorer.deck().supplies(row, scorer.width),
            "not a row of this deck");
    const std::vector<u8> places = scorer.places_in_play(row);
    const Classifier& classifier = scorer.classes->classifier;
    bool sees_suit = false;
    for (size_t group = 0; group < classifier.groups.size(); group++) {
        int held = 0;
        for (const u8 place : places) held += classifier.groups_of(row[place]) >> group & 1;
        sees_suit |= held >= classifier.groups[group].need;
    }
    return nb::make_tuple(scorer.classes->best_score(row, places),
                          nb::bytes(places.data(), places.size()), sees_suit);
}

}  // namespace

void bind_scoring(nb::module_& module) {
    bind_classes(module);
    nb::class_<Scorer>(module, "Scorer")
        .def(
            "__init__",
            [](Scorer* self, std::shared_ptr<const Classes> classes, nb::handle plan,
               std::shared_ptr<const Scorer> inner) {
                new (self) Scorer(std::move(classes), read_plan(plan, std::move(inner)));
            },
            "classes"_a, "plan"_a, "inner"_a.none())
        .def("make_tables", [](const Scorer& self) { self.method(); })
        .def_prop_ro("cost", &Scorer::cost)
        .def("score",
             [](const Scorer& self, const nb::bytes& row) {
                 require(row.size() == size_t(self.width), "wrong number of cards");
                 return self.score_row(static_cast<const u8*>(row.data()));
             })
        .def("cards_in_play", cards_in_play)
        .def("score_array", score_array, "cards"_a, "board"_a.none(), "scores"_a, "threads"_a)
        .def("winners_array", winners_array, "cards"_a, "board"_a.none(), "active"_a.none(),
             "one_deck"_a, "winners"_a, "threads"_a);

    module.def("deal_rows", [](const nb::bytes& stock, bool unlimited, u64 seed, int width,
                               nb::handle rows) {
        const Buffer to(rows, Buffer::OUTPUT);
        require(width >= 1 && width < 65536 && to.size() % size_t(width) == 0, "bad row width");
        const std::vector<u8> cards = bytes_of(stock);
        without_gil(1, nb::none(), [&](Job& job) {
            deal_rows(cards, unlimited, seed, to.size() / size_t(width), width, to.data(), job);
        });
    });
}

}  // namespace hr
