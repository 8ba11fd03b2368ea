#include "house/house.hpp"

#include "bindings/support.hpp"
#include "house/showdowns.hpp"

namespace hr {
namespace {

using house::Sum;
using Moves = std::vector<std::pair<u32, Score>>;

template <class Item>
nb::bytes packed(const std::vector<Item>& items) {
    return nb::bytes(items.data(), items.size() * sizeof(Item));
}

nb::list whole_numbers(const std::vector<Sum>& sums) {
    nb::list numbers;
    for (const Sum& sum : sums) {
        nb::object number = nb::int_(0);
        for (int i = 3; i >= 0; i--) number = number << nb::int_(32) | nb::int_(sum.limb[i]);
        numbers.append(number);
    }
    return numbers;
}

nb::tuple answer_to(const house::Game& game, const nb::bytes& own, const nb::bytes& board,
                    const nb::bytes& seen, const nb::bytes& dead, int listed, bool tallying,
                    int threads, nb::handle progress) {
    const house::Question question = {bytes_of(own),  bytes_of(board), bytes_of(seen),
                                      bytes_of(dead), listed,          tallying};
    house::Answer answer =
        without_gil(threads, progress, [&](Job& job) { return house::solve(game, question, job); });
    nb::list rows;
    for (auto& [view, kept] : answer.rows) {
        const house::StrategyRows its = std::move(kept);  // each is freed once it is copied
        rows.append(nb::make_tuple(packed(its.cards), packed(its.ways), packed(its.best),
                                   packed(its.values)));
    }
    return nb::make_tuple(whole_numbers(answer.values), whole_numbers(answer.tally), rows);
}

bool already_makes(const Scorer& scorer, const nb::bytes& own, const nb::bytes& board, Score need) {
    Cards row = bytes_of(own);
    for (const u8 card : bytes_of(board)) row.push_back(card);
    require(int(own.size()) == scorer.own && int(board.size()) <= scorer.board &&
                scorer.deck().supplies(row.data(), int(row.size())),
            "bad cards");
    const u8* shared = row.data() + scorer.own;
    return house::score_so_far(scorer, row.data(), shared, int(board.size()), need) >= need;
}

}  // namespace

void bind_house(nb::module_& module) {
    module.def("already_makes", already_makes);
    nb::class_<house::Stage>(module, "HouseStage")
        .def(
            "__init__",
            [](house::Stage* self, int board, int seen, bool stored,
               const std::vector<Moves>& positions, size_t exits,
               std::shared_ptr<const Scorer> so_far) {
                new (self) house::Stage{board, seen, stored, {}, exits, std::move(so_far)};
                for (const Moves& moves : positions) {
                    std::vector<house::Move>& its = self->positions.emplace_back();
                    for (const auto& [exit, needs] : moves) its.push_back({exit, needs});
                }
            },
            "board"_a, "seen"_a, "stored"_a, "positions"_a, "exits"_a, "so_far"_a.none());
    nb::class_<house::Game>(module, "HouseGame")
        .def(nb::init<std::shared_ptr<const Scorer>, std::shared_ptr<const Scorer>, Score,
                      std::vector<Score>, std::vector<u64>, std::vector<house::Stage>, int, bool>(),
             "player"_a, "dealer"_a.none(), "qualifier"_a, "bands"_a, "nets"_a, "stages"_a,
             "suits_swapped"_a, "wide"_a)
        .def("solve", answer_to, "own"_a, "board"_a, "seen"_a, "dead"_a, "listed"_a, "tallying"_a,
             "threads"_a, "progress"_a.none());
}

}  // namespace hr
