// Reads, checks and scores single hands straight from Python's text and lists.
//
// It words no error. Whatever is unusual or wrong it declines, and Python then reads it again.
#pragma once
#include "bindings/support.hpp"
#include "score/scorer.hpp"
#include "text/spelling.hpp"

namespace hr {

class HandReader {
public:
    // Own cards and then the board. It has room for the most that `read` may write of both.
    struct Row {
        u8 cards[3 * MAX_ROW];
        int own = 0;
        int board = 0;
    };

    // `find_scorer(own, board)` gives the scorer for those numbers of cards, or None if the game
    // does not allow them. `takes_numbers` says whether an integer is a card's number.
    HandReader(std::shared_ptr<const Spelling> spelling, nb::object find_scorer, bool takes_numbers)
        : spelling_(std::move(spelling)),
          find_scorer_(std::move(find_scorer)),
          takes_numbers_(takes_numbers) {}

    // The number of cards, or 0 to decline. Runs no Python code, so a list cannot change under it.
    HR_INLINE int read(PyObject* cards, u8* out) const {
        if (PyUnicode_CheckExact(cards)) return read_text(cards, out);
        const bool is_list = PyList_CheckExact(cards);
        if (!is_list && !PyTuple_CheckExact(cards)) return 0;
        const Py_ssize_t count = Py_SIZE(cards);
        if (count > MAX_ROW) return 0;
        for (Py_ssize_t i = 0; i < count; i++) {
            PyObject* item = is_list ? NB_LIST_GET_ITEM(cards, i) : NB_TUPLE_GET_ITEM(cards, i);
            if (!read_card(item, out + i)) return 0;
        }
        return int(count);
    }

    // Fills the row, and gives its score, or BAD_ROW to decline. The board may be None.
    HR_INLINE Score score(PyObject* cards, PyObject* board, Row& row) {
        row.own = read(cards, row.cards);
        row.board = board == Py_None ? 0 : read(board, row.cards + row.own);
        if (!row.own || (board != Py_None && !row.board)) return BAD_ROW;
        const Scorer* scorer = scorer_for(row.own, row.board);
        return scorer ? scorer->score_row(row.cards) : BAD_ROW;
    }

    HR_INLINE const Scorer* scorer_for(int own, int board) {
        if (!asked_[own][board]) ask(own, board);
        return scorers_[own][board].get();
    }

private:
    HR_INLINE bool read_card(PyObject* item, u8* out) const {
        if (!PyLong_CheckExact(item))
            return PyUnicode_CheckExact(item) && read_text(item, out) == 1;
        int overflow;
        const long number = PyLong_AsLongAndOverflow(item, &overflow);
        *out = u8(number);
        return takes_numbers_ && number >= 0 && number < NO_CARD;
    }

    int read_text(PyObject* text, u8* out) const {
        Py_ssize_t length;
        const char* bytes = PyUnicode_AsUTF8AndSize(text, &length);
        if (bytes)
            return spelling_->read_hand(reinterpret_cast<const u8*>(bytes), size_t(length), out);
        PyErr_Clear();
        return 0;
    }

    void ask(int own, int board) {
        const nb::object found = find_scorer_(own, board);
        // Another thread may have asked meanwhile, and be using its answer.
        if (!found.is_none() && !asked_[own][board]) {
            auto scorer = nb::cast<std::shared_ptr<const Scorer>>(found);
            require(scorer->width == own + board, "a scorer of the wrong width");
            scorers_[own][board] = std::move(scorer);
        }
        asked_[own][board] = true;
    }

    const std::shared_ptr<const Spelling> spelling_;
    const nb::object find_scorer_;
    const bool takes_numbers_;
    std::shared_ptr<const Scorer> scorers_[MAX_ROW + 1][MAX_ROW + 1];
    bool asked_[MAX_ROW + 1][MAX_ROW + 1] = {};
};

}  // namespace hr
