#include "bindings/scanner.hpp"

#include <cerrno>

#include "text/scanner.hpp"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace hr {
namespace {

std::string string_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

// Not an OSError, so that it is told from a failure to write what was read.
struct ReadError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Lends part of a piece's output to Python without a copy.
struct Output {
    std::shared_ptr<Piece> piece;
    size_t begin, end;
};

int lend_output(PyObject* self, Py_buffer* view, int flags) {
    const Output& output = *nb::inst_ptr<Output>(self);
    return PyBuffer_FillInfo(view, self, output.piece->output.data() + output.begin,
                             Py_ssize_t(output.end - output.begin), 1, flags);
}

PyType_Slot output_slots[] = {{Py_bf_getbuffer, reinterpret_cast<void*>(lend_output)},
                              {0, nullptr}};

// For each stretch: the lines and deals taken, their output or None, and the lines declined after
// them.
nb::list stretches_of(const std::vector<std::shared_ptr<Piece>>& pieces) {
    nb::list stretches;
    for (const auto& piece : pieces) {
        Piece::Stretch before;
        for (const Piece::Stretch& stretch : piece->stretches) {
            const nb::object output =
                stretch.output_end > before.output_end
                    ? nb::cast(Output{piece, before.output_end, stretch.output_end})
                    : nb::none();
            const nb::bytes declined(piece->declined.data() + before.declined_end,
                                     stretch.declined_end - before.declined_end);
            stretches.append(nb::make_tuple(stretch.lines, stretch.deals, output, declined));
            before = stretch;
        }
    }
    return stretches;
}

nb::list scan_text(Scanner& scanner, nb::handle text, u64 first_line, int threads) {
    const Buffer buffer(text);
    const auto read = [&](u64 offset, size_t count, u8* to) {
        count = offset < buffer.size() ? std::min(count, buffer.size() - size_t(offset)) : 0;
        if (count) std::memcpy(to, buffer.data() + offset, count);
        return count;
    };
    return stretches_of(without_gil(threads, nb::none(), [&](Job& job) {
        return scanner.scan({read, 0, buffer.size(), first_line}, job);
    }));
}

#ifndef _WIN32
// Each thread reads its own pieces, because reading is much of the work.
ReadInput reader_of(int file) {
    return [file](u64 offset, size_t count, u8* to) {
        size_t filled = 0;
        while (filled < count) {
            const ssize_t got = pread(file, to + filled, count - filled, off_t(offset + filled));
            if (got == 0) break;
            if (got > 0) {
                filled += size_t(got);
            } else if (errno != EINTR) {
                throw ReadError(std::generic_category().message(errno));
            }
        }
        return filled;
    };
}

nb::list scan_file(Scanner& scanner, int file, u64 begin, u64 end, u64 first_line, int threads) {
    return stretches_of(without_gil(threads, nb::none(), [&](Job& job) {
        return scanner.scan({reader_of(file), begin, end, first_line}, job);
    }));
}

u64 stream_file(Scanner& scanner, int file, u64 begin, u64 end, u64 first_line, int threads,
                nb::handle take) {
    const auto deliver = [&](const std::shared_ptr<Piece>& piece, u64 reached) {
        nb::gil_scoped_acquire gil;
        take(stretches_of({piece}), reached);
    };
    return without_gil(threads, nb::none(), [&](Job& job) {
        return scanner.stream({reader_of(file), begin, end, first_line}, job, deliver);
    });
}
#endif

std::vector<std::string> strings_of(const std::vector<nb::bytes>& all) {
    std::vector<std::string> strings;
    for (const nb::bytes& bytes : all) strings.push_back(string_of(bytes));
    return strings;
}

void make_scanner(Scanner* self, std::shared_ptr<const Spelling> spelling, const std::string& pair,
                  const std::string& form, size_t longest_line) {
    const std::string names[] = {"winners", "records", "leaders", "totals", "csv", "json"};
    const auto* found = std::find(std::begin(names), std::end(names), form);
    require(found != std::end(names), "no such form");
    new (self) Scanner(std::move(spelling), pair, Form(found - names), longest_line);
}

void set_wording(Scanner& scanner, const nb::bytes& head, bool with_low,
                 const std::vector<std::tuple<nb::bytes, nb::bytes, bool, bool>>& names,
                 const nb::bytes& joint) {
    Wording wording{Phrase(string_of(head)), with_low, {}, Phrase(string_of(joint))};
    for (const auto& [alone, in_a_tie, needs_quotes, starts_a_formula] : names) {
        wording.names.push_back({Phrase(string_of(alone)), Phrase(string_of(in_a_tie)),
                                 needs_quotes, starts_a_formula});
    }
    scanner.set_wording(std::move(wording));
}

void set_table(Scanner& scanner, char delimiter, size_t width,
               const std::vector<std::vector<size_t>>& seats,
               const std::vector<std::pair<size_t, int>>& board,
               const std::vector<std::pair<size_t, nb::bytes>>& kept,
               const std::vector<size_t>& blank, const std::vector<size_t>& watched,
               const std::vector<std::string>& marks) {
    TableColumns columns{u8(delimiter), width, seats, {}, {}, blank, watched, marks};
    for (const auto& [column, cards] : board) columns.board.push_back({column, cards});
    for (const auto& [column, label] : kept) {
        columns.kept.push_back({column, Phrase(string_of(label))});
    }
    scanner.set_table(std::move(columns));
}

bool learn_size(Scanner& scanner, std::shared_ptr<const Scorer> high,
                std::shared_ptr<const Scorer> low, bool one_deck, const std::vector<Score>& bands,
                const std::vector<nb::bytes>& categories) {
    return scanner.learn_size({Scorers(high, low), one_deck, {bands, strings_of(categories)}});
}

bool learn_shape(Scanner& scanner, const std::vector<nb::bytes>& gaps,
                 const std::vector<int>& seats, int seat_count, int own) {
    return scanner.learn_shape(strings_of(gaps), seats, seat_count, own);
}

}  // namespace

void bind_scanner(nb::module_& module) {
    nb::exception<ReadError>(module, "ReadError");
    nb::class_<Output>(module, "Output", nb::type_slots(output_slots));
    nb::class_<Scanner> scanner(module, "Scanner");
    scanner.def("__init__", make_scanner)
        .def("set_wording", set_wording)
        .def("set_table", set_table)
        .def("learn_size", learn_size, "high"_a, "low"_a.none(), "one_deck"_a, "bands"_a,
             "categories"_a)
        .def("learn_shape", learn_shape)
        .def("scan_text", scan_text);
#ifndef _WIN32
    scanner.def("scan_file", scan_file).def("stream_file", stream_file);
#endif
}

}  // namespace hr
