// Columns of strings, as Arrow's C data interface lays them out.
#pragma once
#include <optional>
#include <string_view>

#include "core/job.hpp"
#include "text/spelling.hpp"

// The structs that the Arrow C data and stream interfaces specify.
struct ArrowSchema {
    const char *format, *name, *metadata;
    std::int64_t flags, n_children;
    ArrowSchema** children;
    ArrowSchema* dictionary;
    void (*release)(ArrowSchema*);
    void* private_data;
};

struct ArrowArray {
    std::int64_t length, null_count, offset, n_buffers, n_children;
    const void** buffers;
    ArrowArray** children;
    ArrowArray* dictionary;
    void (*release)(ArrowArray*);
    void* private_data;
};

struct ArrowArrayStream {
    int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
    int (*get_next)(ArrowArrayStream*, ArrowArray*);
    const char* (*get_last_error)(ArrowArrayStream*);
    void (*release)(ArrowArrayStream*);
    void* private_data;
};

namespace hr {

// Takes over one of those structs, and releases it exactly once.
template <class T>
struct Owned {
    T value{};

    Owned() = default;
    explicit Owned(T& source) : value(source) { source.release = nullptr; }
    Owned(Owned&& other) noexcept : Owned(other.value) {}
    ~Owned() {
        if (value.release) value.release(&value);
    }
};

class TextColumn {
public:
    static constexpr size_t ROW_BYTES = 16;
    using Text = std::optional<std::string_view>;  // none for a null

    TextColumn() = default;
    TextColumn(const TextColumn&) = delete;

    // False if the schema is not that of strings, plain or dictionary-encoded.
    bool set_schema(const ArrowSchema& schema);
    void add_chunk(Owned<ArrowArray> chunk);

    size_t size() const { return starts_.back(); }
    Text at(size_t row) const;

    // Writes ROW_BYTES for each row: its cards, and in `widths` their number, or 0 to decline it.
    void encode(const Spelling& spelling, size_t first, size_t count, u8* cards, u8* widths,
                Job& job) const;

private:
    enum class Strings { SMALL, LARGE, VIEWS };

    void check(const ArrowArray& strings) const;
    Text string_at(const ArrowArray& strings, i64 row) const;
    Text text_at(const ArrowArray& chunk, i64 row) const;
    size_t chunk_of(size_t row) const;

    Strings strings_ = Strings::SMALL;
    char index_format_ = 0;
    std::vector<Owned<ArrowArray>> chunks_;
    std::vector<size_t> starts_{0};
};

}  // namespace hr
