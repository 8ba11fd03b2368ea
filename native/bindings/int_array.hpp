// Python's arrays of card numbers, as the kernel reads them.
#pragma once
#include "bindings/support.hpp"
#include "score/arrays.hpp"

namespace hr {

// An array of (rows, cards) or (rows, seats, cards).
inline IntArray int_array(const Buffer& buffer, int dimensions) {
    const Py_buffer& view = buffer.view;
    std::string_view format = view.format ? view.format : "B";
    IntArray array;
    if (format.size() == 2) {
        const u16 one = 1;
        array.swapped = format[0] == (load<u8>(&one) ? '>' : '<');
        format.remove_prefix(1);
    }
    require(format.size() == 1 && std::strchr("bBhHiIlLqQ", format[0]) && view.ndim == dimensions,
            "not an integer array of the right shape");
    require(view.itemsize == 1 || view.itemsize == 2 || view.itemsize == 4 || view.itemsize == 8,
            "bad item size");
    array.data = buffer.data();
    array.item_size = int(view.itemsize);
    array.is_signed = format[0] >= 'a';
    array.rows = size_t(view.shape[0]);
    array.row_stride = view.strides[0];
    array.width = size_t(view.shape[dimensions - 1]);
    array.card_stride = view.strides[dimensions - 1];
    if (dimensions == 3) {
        array.seats = size_t(view.shape[1]);
        array.seat_stride = view.strides[1];
    }
    return array;
}

struct OptionalBoard {
    explicit OptionalBoard(nb::handle board) {
        if (!board.is_none()) array = int_array(buffer.emplace(board, PyBUF_RECORDS_RO), 2);
    }
    std::optional<Buffer> buffer;
    IntArray array;
};

}  // namespace hr
