// The calls about one hand or one deal: `Evaluator.score`, and the readers behind `evaluate`,
// `winners` and `showdown`.
#include "bindings/hand_reader.hpp"

namespace hr {
namespace {

using Row = HandReader::Row;

// (own cards, board, score), or None to decline.
nb::object read_hand(HandReader& reader, nb::handle cards, nb::handle board) {
    Row row;
    const Score score = reader.score(cards.ptr(), board.ptr(), row);
    if (score == BAD_ROW) return nb::none();
    return nb::make_tuple(nb::bytes(row.cards, size_t(row.own)),
                          nb::bytes(row.cards + row.own, size_t(row.board)), score);
}

// (seat -> own cards, board, scores), or None to decline. A seat that is None has folded.
nb::object read_deal(HandReader& reader, const nb::list& hands, nb::handle board, bool one_deck) {
    nb::dict cards_by_seat;
    nb::list scores;
    std::vector<u8> dealt;
    Row row;
    for (size_t seat = 0; seat < hands.size(); seat++) {
        const nb::object hand = hands[seat];
        if (hand.is_none()) continue;
        const int size_before = row.own;
        const Score score = reader.score(hand.ptr(), board.ptr(), row);
        if (score == BAD_ROW || (size_before && row.own != size_before)) return nb::none();
        cards_by_seat[nb::int_(seat)] = nb::bytes(row.cards, size_t(row.own));
        scores.append(score);
        dealt.insert(dealt.end(), row.cards, row.cards + row.own);
    }
    if (dealt.empty()) return nb::none();
    const u8* shared = row.cards + row.own;
    dealt.insert(dealt.end(), shared, shared + row.board);
    const Deck& deck = reader.scorer_for(row.own, row.board)->deck();
    if (one_deck && !deck.supplies(dealt.data(), int(dealt.size()))) return nb::none();
    return nb::make_tuple(cards_by_seat, nb::bytes(shared, size_t(row.board)), scores);
}

// `Evaluator.score` is a bare C function: any layer in between would cost as much as the work.
struct ScoreCall {
    HandReader reader;
    nb::object fallback;  // for all that the reader declines
};

PyObject* call(PyObject* capsule, PyObject* const* arguments, Py_ssize_t count,
               PyObject* keywords) {
    ScoreCall& state = *static_cast<ScoreCall*>(PyCapsule_GetPointer(capsule, nullptr));
    const bool board_by_name =
        keywords && count == 1 && NB_TUPLE_GET_SIZE(keywords) == 1 &&
        PyUnicode_CompareWithASCIIString(NB_TUPLE_GET_ITEM(keywords, 0), "board") == 0;
    if (keywords ? board_by_name : count == 1 || count == 2) {
        try {
            PyObject* board = count == 2 || board_by_name ? arguments[1] : Py_None;
            Row row;
            const Score score = state.reader.score(arguments[0], board, row);
            if (score != BAD_ROW) return PyLong_FromLong(score);
        } catch (nb::python_error& error) {
            return error.restore(), nullptr;
        } catch (const std::exception& error) {
            return PyErr_SetString(PyExc_RuntimeError, error.what()), nullptr;
        }
    }
    return PyObject_Vectorcall(state.fallback.ptr(), arguments, size_t(count), keywords);
}

PyMethodDef definition{
    "score", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call)),
    METH_FASTCALL | METH_KEYWORDS,
    "score($self, cards, board=None)\n--\n\nThe score of one hand. Higher is better."};

}  // namespace

void bind_score_call(nb::module_& module) {
    nb::class_<HandReader>(module, "HandReader")
        .def(nb::init<std::shared_ptr<const Spelling>, nb::object, bool>())
        .def("hand", read_hand, "cards"_a.none(), "board"_a.none())
        .def("deal", read_deal, "hands"_a, "board"_a.none(), "one_deck"_a);

    module.def("score_call", [](std::shared_ptr<const Spelling> spelling, nb::object find_scorer,
                                nb::object fallback) {
        auto state = std::make_unique<ScoreCall>(
            ScoreCall{{std::move(spelling), std::move(find_scorer), true}, std::move(fallback)});
        const nb::object capsule =
            nb::steal(PyCapsule_New(state.get(), nullptr, [](PyObject* self) {
                delete static_cast<ScoreCall*>(PyCapsule_GetPointer(self, nullptr));
            }));
        if (!capsule.is_valid()) throw nb::python_error();
        state.release();
        return nb::steal(PyCFunction_New(&definition, capsule.ptr()));
    });
}

}  // namespace hr
