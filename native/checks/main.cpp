#include <cstdio>

#include "checks/checks.hpp"

namespace hr {
namespace {

constexpr u64 SEEDS = 400;

std::vector<const Check*>& all_checks() {
    static std::vector<const Check*> checks;
    return checks;
}

std::string result_of(const Check& check, u64 seed, bool plain) {
    force_portable(plain);
    Seeded random(seed);
    return check.run(random);
}

bool passes(const Check& check) {
    size_t compared = 0;
    for (u64 seed = 0; seed < SEEDS; seed++) {
        const std::string plain = result_of(check, seed, true);
        if (plain != result_of(check, seed, false)) {
            std::printf("FAILED: %s, with the seed %d\n", check.name, int(seed));
            return false;
        }
        compared += plain.size();
    }
    std::printf("%s: %zu bytes agree\n", check.name, compared);
    return compared > 0;
}

}  // namespace

Check::Check(const char* name, std::string (*run)(Seeded&)) : name(name), run(run) {
    all_checks().push_back(this);
}

}  // namespace hr

int main() {
    if (!hr::vector_path()) {
        std::puts("this processor has no vector back end to check");
        return 1;
    }
    int passed = 0, failed = 0;
    for (const hr::Check* check : hr::all_checks()) (hr::passes(*check) ? passed : failed)++;
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
