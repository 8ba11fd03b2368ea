// The scanner's vector code. Whole scans need a game, and are held to Python's reader in the tests.
#include "checks/checks.hpp"
#include "text/even_lines.hpp"
#include "text/search.hpp"
#include "text/squeeze.hpp"

namespace hr {
namespace {

// Whole lines.
Phrase random_text(Seeded& random, std::string_view alphabet) {
    std::string text(size_t(random.below(random.below(8) ? 300 : 20000)), ' ');
    for (char& byte : text) byte = alphabet[random.below(int(alphabet.size()))];
    return Phrase(text + '\n');
}

std::string text_up_to(const TextBuffer& buffer, const u8* end) {
    return as_text(buffer.data(), size_t(end - buffer.data()));
}

const Check squeezes("squeezed pairs", [](Seeded& random) {
    const Phrase text = random_text(random, "1100h \n\xe2");
    const Squeeze squeeze{'1', '0'};
    TextBuffer narrow, restored;
    const u8* end = squeeze.apply(text, narrow.room(text.size()));
    const u8* restored_end = squeeze.undo(slice(narrow.data(), end), restored.room(text.size()));
    return text_up_to(narrow, end) + text_up_to(restored, restored_end);
});

const Check searches("lines, cells and comments", [](Seeded& random) {
    const Phrase text = random_text(random, "AhKs2c9dAhKs2c9d   ,,\"#\t\r\n\xa0");
    return on_backend([&](auto backend) {
        std::vector<u32> stops;
        list_stops<backend()>(text, ',', stops);
        const auto last = std::find(stops.begin(), stops.end(), text.size() - 1);
        TextBuffer kept;
        const u8* end = drop_comments<backend()>(text, kept.room(text.size()));
        return std::to_string(count_lines<backend()>(text)) + text_up_to(kept, end) +
               as_text(stops.data(), size_t(last - stops.begin()));
    });
});

const Check even_lines("even lines", [](Seeded& random) {
    Spelling::Entries entries;
    const bool suited = random.below(4);
    for (const char rank : std::string("23456789tjqka")) {
        for (const char suit : std::string(suited ? "cdhs" : " ")) {
            entries.emplace_back(std::string{rank, suit}.substr(0, 1 + suited), u8(entries.size()));
        }
    }
    const Spelling spelling(entries, true);

    Layout layout;
    layout.gaps.resize(size_t(2 + random.below(30)));
    for (int card = 0; card <= layout.cards(); card++) {
        const bool is_last = card == layout.cards();
        for (const char byte : is_last ? "\n" : std::string(" | ", size_t(random.below(4)))) {
            layout.literals.emplace_back(u16(layout.even_length++), u8(byte));
        }
        if (is_last) break;
        layout.offsets.push_back(u16(layout.even_length));
        layout.even_length += spelling.plain_length;
    }

    const int count = 1 + random.below(BLOCK);
    std::string text(size_t(count * layout.even_length), ' ');
    for (size_t line = 0; line < text.size(); line += size_t(layout.even_length)) {
        for (const auto& [at, byte] : layout.literals) text[line + at] = char(byte);
        for (const u16 at : layout.offsets) {
            const std::string& card = entries[random.below(int(entries.size()))].first;
            text.replace(line + at, card.size(), card);
        }
    }
    if (random.below(2)) text[random.below(int(text.size()))] = char(random.below(256));

    const Phrase padded(text);
    const std::unique_ptr<Column[]> cards(new Column[layout.cards()]);
    const int taken = on_backend([&](auto backend) {
        return read_even_lines<backend()>(layout, spelling, Slice(padded).begin, count,
                                          cards.get());
    });
    std::string found = std::to_string(taken);
    for (int card = 0; card < layout.cards(); card++) found += as_text(cards[card], size_t(taken));
    return found;
});

}  // namespace
}  // namespace hr
