#include "text/text_column.hpp"

namespace hr {
namespace {

template <class T>
T item(const void* buffer, i64 index) {
    return load<T>(static_cast<const u8*>(buffer) + index * i64(sizeof(T)));
}

bool is_null(const ArrowArray& array, i64 at) {
    return array.null_count && array.buffers[0] &&
           !(item<u8>(array.buffers[0], at >> 3) >> (at & 7) & 1);
}

i64 index_at(char format, const void* indices, i64 at) {
    switch (format) {
        case 'c':
            return item<std::int8_t>(indices, at);
        case 'C':
            return item<u8>(indices, at);
        case 's':
            return item<std::int16_t>(indices, at);
        case 'S':
            return item<u16>(indices, at);
        case 'i':
            return item<std::int32_t>(indices, at);
        case 'I':
            return item<u32>(indices, at);
        default:
            return item<i64>(indices, at);
    }
}

}  // namespace

bool TextColumn::set_schema(const ArrowSchema& schema) {
    std::string_view format = schema.format;
    if (schema.dictionary) {
        if (format.size() != 1 || std::string_view("cCsSiIlL").find(format[0]) == format.npos)
            return false;
        index_format_ = format[0];
        format = schema.dictionary->format;
    }
    strings_ = format == "u" ? Strings::SMALL : format == "U" ? Strings::LARGE : Strings::VIEWS;
    return format == "u" || format == "U" || format == "vu";
}

void TextColumn::check(const ArrowArray& strings) const {
    require(strings.length >= 0 && strings.offset >= 0, "malformed Arrow array");
    require(strings.n_buffers == 3 || (strings_ == Strings::VIEWS && strings.n_buffers > 3),
            "malformed Arrow array");
    require(!strings.length || strings.buffers[1], "malformed Arrow array");
}

void TextColumn::add_chunk(Owned<ArrowArray> chunk) {
    const ArrowArray& array = chunk.value;
    if (!array.length) return;
    if (index_format_)
        require(array.length > 0 && array.offset >= 0 && array.n_buffers == 2 && array.buffers[1] &&
                    array.dictionary,
                "malformed Arrow array");
    check(index_format_ ? *array.dictionary : array);
    starts_.push_back(size() + size_t(array.length));
    chunks_.push_back(std::move(chunk));
}

// Offsets that point outside the data count as a null.
HR_INLINE TextColumn::Text TextColumn::string_at(const ArrowArray& strings, i64 row) const {
    const i64 at = strings.offset + row;
    if (is_null(strings, at)) return {};
    const void* places = strings.buffers[1];
    const void* data = strings.buffers[2];
    i64 begin, end, limit;
    if (strings_ == Strings::VIEWS) {
        const i64 length = item<std::int32_t>(places, 4 * at);
        const i64 buffer = item<std::int32_t>(places, 4 * at + 2);
        if (length >= 0 && length <= 12)
            return std::string_view(static_cast<const char*>(places) + 16 * at + 4, size_t(length));
        if (buffer < 0 || buffer >= strings.n_buffers - 3) return {};
        data = strings.buffers[2 + buffer];
        limit = item<i64>(strings.buffers[strings.n_buffers - 1], buffer);
        begin = item<std::int32_t>(places, 4 * at + 3);
        end = begin + length;
    } else {
        auto offset = [&](i64 i) {
            return strings_ == Strings::SMALL ? i64(item<std::int32_t>(places, i))
                                              : item<i64>(places, i);
        };
        begin = offset(at);
        end = offset(at + 1);
        limit = offset(strings.offset + strings.length);
    }
    if (begin == end) return std::string_view();
    if (begin < 0 || end < begin || end > limit || !data) return {};
    return std::string_view(static_cast<const char*>(data) + begin, size_t(end - begin));
}

HR_INLINE TextColumn::Text TextColumn::text_at(const ArrowArray& chunk, i64 row) const {
    if (!index_format_) return string_at(chunk, row);
    if (is_null(chunk, chunk.offset + row)) return {};
    const i64 index = index_at(index_format_, chunk.buffers[1], chunk.offset + row);
    return index >= 0 && index < chunk.dictionary->length ? string_at(*chunk.dictionary, index)
                                                          : Text{};
}

size_t TextColumn::chunk_of(size_t row) const {
    return size_t(std::upper_bound(starts_.begin(), starts_.end(), row) - starts_.begin() - 1);
}

TextColumn::Text TextColumn::at(size_t row) const {
    require(row < size(), "no such row");
    const size_t chunk = chunk_of(row);
    return text_at(chunks_[chunk].value, i64(row - starts_[chunk]));
}

void TextColumn::encode(const Spelling& spelling, size_t first, size_t count, u8* cards, u8* widths,
                        Job& job) const {
    require(first <= size() && count <= size() - first, "no such rows");
    constexpr size_t SPAN = 8192;
    job.run((count + SPAN - 1) / SPAN, [&](int, size_t span) {
        for (size_t i = span * SPAN, end = std::min(count, i + SPAN); i < end;) {
            const size_t chunk = chunk_of(first + i);
            const size_t stop = std::min(end, starts_[chunk + 1] - first);
            const ArrowArray array = chunks_[chunk].value;
            for (i64 row = i64(first + i - starts_[chunk]); i < stop; i++, row++) {
                const Text text = text_at(array, row);
                widths[i] = text ? u8(spelling.read_hand(reinterpret_cast<const u8*>(text->data()),
                                                         text->size(), cards + i * ROW_BYTES))
                                 : u8(0);
            }
        }
    });
}

}  // namespace hr
