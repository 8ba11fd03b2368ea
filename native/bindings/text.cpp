#include <cerrno>

#include "bindings/support.hpp"
#include "text/cells.hpp"
#include "text/scanner.hpp"
#include "text/text_column.hpp"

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

nb::list scan_text(Scanner& scanner, nb::handle text, int threads) {
    const Buffer buffer(text);
    auto read = [&](u64 offset, size_t count, u8* to) {
        count = offset < buffer.size() ? std::min(count, buffer.size() - size_t(offset)) : 0;
        if (count) std::memcpy(to, buffer.data() + offset, count);
        return count;
    };
    return stretches_of(without_gil(
        threads, nb::none(), [&](Job& job) { return scanner.scan(read, 0, buffer.size(), job); }));
}

#ifndef _WIN32
// Each thread reads its own pieces, because reading is much of the work.
template <class Work>
auto reading(int file, int threads, Work&& work) {
    const Scanner::Read read = [file](u64 offset, size_t count, u8* to) {
        size_t filled = 0;
        while (filled < count) {
            const ssize_t got = pread(file, to + filled, count - filled, off_t(offset + filled));
            if (got == 0) break;
            if (got > 0)
                filled += size_t(got);
            else if (errno != EINTR)
                throw ReadError(std::generic_category().message(errno));
        }
        return filled;
    };
    return without_gil(threads, nb::none(), [&](Job& job) { return work(read, job); });
}

nb::list scan_file(Scanner& scanner, int file, u64 begin, u64 end, int threads) {
    return stretches_of(reading(file, threads, [&](const Scanner::Read& read, Job& job) {
        return scanner.scan(read, begin, end, job);
    }));
}

u64 stream_file(Scanner& scanner, int file, u64 begin, u64 end, int threads, nb::handle take) {
    u64 pieces = 0;
    return reading(file, threads, [&](const Scanner::Read& read, Job& job) {
        return scanner.stream(read, begin, end, job, [&](const std::shared_ptr<Piece>& piece) {
            nb::gil_scoped_acquire gil;
            take(stretches_of({piece}), begin + ++pieces * Scanner::PIECE);
        });
    });
}
#endif

template <class T>
Owned<T> take_from(nb::handle capsule, const char* name) {
    auto* value = static_cast<T*>(PyCapsule_GetPointer(capsule.ptr(), name));
    if (!value) throw nb::python_error();
    require(value->release, "the Arrow data was already released");
    return Owned<T>(*value);
}

using MaybeColumn = std::shared_ptr<TextColumn>;

MaybeColumn column_from_array(nb::handle schema, nb::handle array) {
    auto column = std::make_shared<TextColumn>();
    if (!column->set_schema(take_from<ArrowSchema>(schema, "arrow_schema").value)) return nullptr;
    column->add_chunk(take_from<ArrowArray>(array, "arrow_array"));
    return column;
}

MaybeColumn column_from_stream(nb::handle capsule) {
    Owned<ArrowArrayStream> owned = take_from<ArrowArrayStream>(capsule, "arrow_array_stream");
    ArrowArrayStream* stream = &owned.value;
    auto check = [&](int failure) {
        const char* why = failure ? stream->get_last_error(stream) : nullptr;
        require(!failure, why ? why : "the Arrow stream failed");
    };
    Owned<ArrowSchema> schema;
    check(stream->get_schema(stream, &schema.value));
    auto column = std::make_shared<TextColumn>();
    if (!column->set_schema(schema.value)) return nullptr;
    while (true) {
        Owned<ArrowArray> chunk;
        check(stream->get_next(stream, &chunk.value));
        if (!chunk.value.release) return column;
        column->add_chunk(std::move(chunk));
    }
}

void check_room(const Buffer& cards, const Buffer& widths) {
    require(cards.size() == widths.size() * TextColumn::ROW_BYTES, "the outputs differ in length");
}

void encode_list(const Spelling& spelling, const nb::tuple& texts, nb::handle cards,
                 nb::handle widths) {
    const Buffer rows(cards, Buffer::OUTPUT), counts(widths, Buffer::OUTPUT);
    check_room(rows, counts);
    require(counts.size() == texts.size(), "a row is needed for each text");
    std::vector<std::string_view> views;
    for (const nb::handle text : texts) {
        Py_ssize_t length = 0;
        const char* bytes =
            PyUnicode_Check(text.ptr()) ? PyUnicode_AsUTF8AndSize(text.ptr(), &length) : nullptr;
        if (!bytes) PyErr_Clear();
        views.push_back(bytes ? std::string_view(bytes, size_t(length)) : std::string_view());
    }
    nb::gil_scoped_release released;  // the tuple keeps its strings alive
    for (size_t i = 0; i < views.size(); i++)
        counts.data()[i] =
            u8(spelling.read_hand(reinterpret_cast<const u8*>(views[i].data()), views[i].size(),
                                  rows.data() + i * TextColumn::ROW_BYTES));
}

}  // namespace

void bind_text(nb::module_& module) {
    nb::class_<Spelling>(module, "Spelling")
        .def("__init__",
             [](Spelling* self, const std::vector<std::string>& texts, const nb::bytes& cards,
                bool run_together) {
                 require(texts.size() == cards.size(), "a card is needed for each spelling");
                 Spelling::Entries entries;
                 for (size_t i = 0; i < texts.size(); i++)
                     entries.emplace_back(texts[i], u8(cards.c_str()[i]));
                 new (self) Spelling(std::move(entries), run_together);
             })
        .def("encode_list", encode_list);

    nb::class_<TextColumn>(module, "TextColumn")
        .def("__len__", &TextColumn::size)
        .def("text_at",
             [](const TextColumn& self, size_t row) {
                 const TextColumn::Text text = self.at(row);
                 return text ? nb::object(nb::bytes(text->data(), text->size())) : nb::none();
             })
        .def("encode", [](const TextColumn& self, const Spelling& spelling, size_t first,
                          nb::handle cards, nb::handle widths, int threads) {
            const Buffer rows(cards, Buffer::OUTPUT), counts(widths, Buffer::OUTPUT);
            check_room(rows, counts);
            without_gil(threads, nb::none(), [&](Job& job) {
                self.encode(spelling, first, counts.size(), rows.data(), counts.data(), job);
            });
        });
    module.def("column_from_array", column_from_array);
    module.def("column_from_stream", column_from_stream);

    nb::exception<ReadError>(module, "ReadError");
    nb::class_<Output>(module, "Output", nb::type_slots(output_slots));
    nb::class_<Scanner> scanner(module, "Scanner");
    scanner
        .def("__init__",
             [](Scanner* self, std::shared_ptr<const Spelling> spelling, const std::string& pair,
                const std::string& output, size_t longest_line) {
                 const std::string names[] = {"winners", "records", "leaders", "totals"};
                 const auto* found = std::find(std::begin(names), std::end(names), output);
                 require(found != std::end(names), "no such output");
                 new (self) Scanner(std::move(spelling), pair, Scanner::Output(found - names),
                                    longest_line);
             })
        .def(
            "learn",
            [](Scanner& self, const std::vector<nb::bytes>& gaps, std::vector<int> seats,
               int seat_count, std::shared_ptr<const Scorer> high,
               std::shared_ptr<const Scorer> low, bool one_deck) {
                Layout layout;
                for (const nb::bytes& gap : gaps) layout.gaps.push_back(string_of(gap));
                if (high) Scorers(high, low);
                layout.seats = std::move(seats), layout.seat_count = seat_count, layout.high = high,
                layout.low = low, layout.one_deck = one_deck;
                return self.learn(std::move(layout));
            },
            "gaps"_a, "seats"_a, "seat_count"_a, "high"_a.none(), "low"_a.none(), "one_deck"_a)
        .def("scan_text", scan_text);
#ifndef _WIN32
    scanner.def("scan_file", scan_file).def("stream_file", stream_file);
#endif

    module.def("pick_cells", [](nb::handle text, char delimiter, size_t width,
                                const std::vector<std::pair<size_t, char>>& choices,
                                const std::vector<size_t>& must_be_empty) {
        const Buffer buffer(text);
        require(delimiter != '\n' && delimiter != '\r' && delimiter != '"', "bad delimiter");
        std::string lines;
        const size_t taken =
            pick_cells({reinterpret_cast<const char*>(buffer.data()), buffer.size()}, delimiter,
                       width, choices, must_be_empty, lines);
        return std::make_pair(nb::bytes(lines.data(), lines.size()), taken);
    });
}

}  // namespace hr
