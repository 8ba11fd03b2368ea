#include "text/kept_cells.hpp"

#include <array>

namespace hr {
namespace {

enum Trait : u8 { CONTROL = 1, NOT_ASCII = 2, QUOTED_IN_CSV = 4, ESCAPED_IN_JSON = 8 };

constexpr std::array<u8, 256> TRAITS = [] {
    std::array<u8, 256> traits{};
    for (int byte = 0; byte < ' '; byte++) traits[byte] = CONTROL;
    for (int byte = 128; byte < 256; byte++) traits[byte] = NOT_ASCII;
    traits[','] = QUOTED_IN_CSV;
    traits[';'] = QUOTED_IN_CSV;
    traits['"'] = QUOTED_IN_CSV | ESCAPED_IN_JSON;
    traits['\\'] = ESCAPED_IN_JSON;
    return traits;
}();

bool is_utf8(Slice text) {
    for (const u8* at = text.begin; at < text.end();) {
        const u8 lead = *at++;
        if (lead < 0x80) continue;
        if (lead < 0xc2 || lead > 0xf4) return false;
        const int more = 1 + (lead >= 0xe0) + (lead >= 0xf0);
        if (text.end() - at < more) return false;
        // These bounds rule out overlong forms, surrogates, and numbers past the last character.
        const u8 least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
        const u8 most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
        if (*at < least || *at > most) return false;
        for (int i = 0; i < more; i++) {
            if ((*at++ & 0xc0) != 0x80) return false;
        }
    }
    return true;
}

// Whether a character of UTF-8 lies near those that Python strips as white space.
bool may_be_a_space(const u8* character) {
    const u8 next = character[1];
    switch (character[0]) {
        case 0xc2:
            return next == 0x85 || next == 0xa0;
        case 0xe1:
            return next == 0x9a;
        case 0xe2:
            return next == 0x80 || next == 0x81;
        default:
            return character[0] == 0xe3 && next == 0x80;
    }
}

// Strips the cell and gives its traits, with CONTROL for any that is left to Python.
HR_INLINE u8 examine(Slice& cell, Slice row) {
    while (cell.size && cell.begin[0] == ' ') cell = slice(cell.begin + 1, cell.end());
    while (cell.size && cell.end()[-1] == ' ') cell.size--;
    u8 traits = 0;
    for (size_t i = 0; i < cell.size; i++) traits |= TRAITS[cell.begin[i]];
    if (!(traits & NOT_ASCII)) return traits;
    if (!is_utf8(row)) return CONTROL;
    const u8* last = cell.end() - 1;
    while (last > cell.begin && (*last & 0xc0) == 0x80) last--;
    return may_be_a_space(cell.begin) || may_be_a_space(last) ? u8(CONTROL) : traits;
}

enum class Formula { NO, YES, UNSURE };

// Whether a spreadsheet would run it. Only the plainest signed numbers are settled here.
HR_INLINE Formula as_formula(Slice cell) {
    const u8 first = cell.size ? cell.begin[0] : 0;
    if (first == '=' || first == '@') return Formula::YES;
    if (first != '+' && first != '-') return Formula::NO;
    const u8* at = cell.begin + 1;
    const auto skip = [&](std::string_view any_of) {
        const bool found = at < cell.end() && any_of.find(char(*at)) != any_of.npos;
        at += found;
        return found;
    };
    const auto skip_digits = [&] {
        const u8* start = at;
        while (at < cell.end() && *at >= '0' && *at <= '9') at++;
        return at > start;
    };
    if (!skip_digits()) return skip(".,") ? Formula::UNSURE : Formula::YES;
    if (skip(".,") && !skip_digits()) return Formula::UNSURE;
    if (skip("eE")) {
        skip("+-");
        if (!skip_digits()) return Formula::YES;
    }
    return at == cell.end() ? Formula::NO : Formula::UNSURE;
}

}  // namespace

u8* put_csv_cell(u8* out, Slice cell, Slice row) {
    const u8 traits = examine(cell, row);
    const Formula formula = as_formula(cell);
    if (traits & CONTROL || formula == Formula::UNSURE) return nullptr;
    if (traits & QUOTED_IN_CSV) *out++ = '"';
    if (formula == Formula::YES) *out++ = '\'';
    out = put(out, cell);
    if (traits & QUOTED_IN_CSV) *out++ = '"';
    return out;
}

u8* put_json_string(u8* out, Slice cell, Slice row) {
    const u8 traits = examine(cell, row);
    if (traits & CONTROL) return nullptr;
    *out++ = '"';
    if (traits & ESCAPED_IN_JSON) {
        for (const u8* at = cell.begin; at < cell.end(); at++) {
            if (TRAITS[*at] & ESCAPED_IN_JSON) *out++ = '\\';
            *out++ = *at;
            at += *at == '"';
        }
    } else {
        out = put(out, cell);
    }
    *out++ = '"';
    return out;
}

}  // namespace hr
