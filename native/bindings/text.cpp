#include "bindings/scanner.hpp"
#include "text/text_column.hpp"

namespace hr {
namespace {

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
    bind_scanner(module);
}

}  // namespace hr
