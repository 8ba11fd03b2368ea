// `Evaluator.score` as a bare C function: any layer in between would cost as much as the work.
// It takes plain lists and text, and hands everything else, errors included, to Python.
#include "bindings/support.hpp"
#include "score/scorer.hpp"
#include "text/spelling.hpp"

namespace hr {
namespace {

struct ScoreCall {
    std::shared_ptr<const Spelling> spelling;
    nb::object find_scorer, fallback;
    // By own and board cards; `asked` where `find_scorer` has answered, even with None.
    std::shared_ptr<const Scorer> scorers[MAX_ROW + 1][MAX_ROW + 1];
    bool asked[MAX_ROW + 1][MAX_ROW + 1] = {};

    // The number of cards, or 0 to decline. Runs no Python code, so a list cannot change under it.
    HR_INLINE int read(PyObject* cards, u8* row) const {
        if (PyUnicode_CheckExact(cards)) return read_text(cards, row);
        if (!PyList_CheckExact(cards) && !PyTuple_CheckExact(cards)) return 0;
        const Py_ssize_t count = PySequence_Fast_GET_SIZE(cards);
        if (count > MAX_ROW) return 0;
        PyObject** items = PySequence_Fast_ITEMS(cards);
        for (Py_ssize_t i = 0; i < count; i++) {
            if (PyLong_CheckExact(items[i])) {
                int overflow;
                const long number = PyLong_AsLongAndOverflow(items[i], &overflow);
                if (number < 0 || number >= NO_CARD) return 0;
                row[i] = u8(number);
            } else if (!PyUnicode_CheckExact(items[i]) || read_text(items[i], row + i) != 1)
                return 0;
        }
        return int(count);
    }

    int read_text(PyObject* text, u8* row) const {
        Py_ssize_t length;
        const char* bytes = PyUnicode_AsUTF8AndSize(text, &length);
        if (!bytes) return PyErr_Clear(), 0;
        return spelling->read_hand(reinterpret_cast<const u8*>(bytes), size_t(length), row);
    }

    HR_INLINE Score score(PyObject* cards, PyObject* board) {
        u8 row[3 * MAX_ROW];
        const int own = read(cards, row), shared = board == Py_None ? 0 : read(board, row + own);
        if (!own || (board != Py_None && !shared)) return BAD_ROW;
        if (!asked[own][shared]) ask(own, shared);
        const Scorer* scorer = scorers[own][shared].get();
        return scorer ? scorer->score_row(row) : BAD_ROW;
    }

    void ask(int own, int shared) {
        const nb::object found = find_scorer(own, shared);
        if (!found.is_none() && !asked[own][shared]) {
            auto scorer = nb::cast<std::shared_ptr<const Scorer>>(found);
            require(scorer->width == own + shared, "a scorer of the wrong width");
            scorers[own][shared] = std::move(scorer);
        }
        asked[own][shared] = true;
    }
};

PyObject* call(PyObject* capsule, PyObject* const* arguments, Py_ssize_t count,
               PyObject* keywords) {
    ScoreCall& state = *static_cast<ScoreCall*>(PyCapsule_GetPointer(capsule, nullptr));
    const bool board_by_name =
        keywords && count == 1 && PyTuple_GET_SIZE(keywords) == 1 &&
        PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), "board") == 0;
    if (keywords ? board_by_name : count == 1 || count == 2) {
        try {
            const Score score =
                state.score(arguments[0], count == 2 || board_by_name ? arguments[1] : Py_None);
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
    module.def("score_call", [](std::shared_ptr<const Spelling> spelling, nb::object find_scorer,
                                nb::object fallback) {
        auto state = std::make_unique<ScoreCall>();
        state->spelling = std::move(spelling), state->find_scorer = std::move(find_scorer),
        state->fallback = std::move(fallback);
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
