// Text in memory, padded so that it can be read and copied in whole vectors.
#pragma once
#include <charconv>
#include <string>
#include <string_view>

#include "core/common.hpp"

namespace hr {

constexpr size_t TEXT_PADDING = 128;  // may be read past an input, and written past an output

// A growing run of bytes.
class TextBuffer {
public:
    u8* data() const { return bytes_.get(); }
    u8* end() const { return bytes_.get() + size; }
    void cut_at(const u8* last) { size = size_t(last - data()); }

    // Returns the end, past which `more` bytes may then be written.
    HR_INLINE u8* room(size_t more) {
        if (size + more + TEXT_PADDING > capacity_) grow(size + more);
        return end();
    }

    size_t size = 0;

private:
    void grow(size_t least) {
        capacity_ = least * 3 / 2 + TEXT_PADDING;
        std::unique_ptr<u8[]> larger(new u8[capacity_]);
        std::copy_n(data(), size, larger.get());
        bytes_ = std::move(larger);
    }

    std::unique_ptr<u8[]> bytes_;
    size_t capacity_ = 0;
};

// Part of some padded text.
struct Slice {
    const u8* begin = nullptr;
    size_t size = 0;

    const u8* end() const { return begin + size; }
};

HR_INLINE Slice slice(const u8* begin, const u8* end) { return {begin, size_t(end - begin)}; }

// Fixed text that is written again and again.
class Phrase {
public:
    Phrase() : Phrase(std::string()) {}
    explicit Phrase(std::string text) : size_(text.size()), padded_(std::move(text)) {
        padded_.resize(size_ + TEXT_PADDING);
    }

    size_t size() const { return size_; }
    operator Slice() const { return {reinterpret_cast<const u8*>(padded_.data()), size_}; }

private:
    size_t size_;
    std::string padded_;
};

// Each `put` returns the end of what it wrote.
HR_INLINE u8* put(u8* out, Slice text) {
    size_t done = 0;
    do {
        std::memcpy(out + done, text.begin + done, 32);
        done += 32;
    } while (done < text.size);
    return out + text.size;
}

template <size_t N>
HR_INLINE u8* put(u8* out, const char (&literal)[N]) {
    std::memcpy(out, literal, N - 1);
    return out + N - 1;
}

HR_INLINE u8* put_number(u8* out, u64 number) {
    char* text = reinterpret_cast<char*>(out);
    return reinterpret_cast<u8*>(std::to_chars(text, text + 20, number).ptr);
}

// For a number below 100, with no branch on its length.
HR_INLINE u8* put_small_number(u8* out, unsigned number) {
    *out = u8('0' + number / 10);
    out += number >= 10;
    *out = u8('0' + number % 10);
    return out + 1;
}

HR_INLINE const u8* find_byte(const u8* text, const u8* end, char byte) {
    return static_cast<const u8*>(std::memchr(text, byte, size_t(end - text)));
}

}  // namespace hr
