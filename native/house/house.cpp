#include "house/house.hpp"

#include "house/solver.hpp"

namespace hr::house {
namespace {

// Only that it is safe to follow.
void check(const Game& game, const Question& question) {
    require(game.player && !game.stages.empty(), "a game needs a player and a stage");
    const Scorer& player = *game.player;
    require(!player.classes->positional(), "ties cannot go by position");
    require(!game.dealer ||
                (game.dealer->classes == player.classes && game.dealer->board == player.board),
            "the dealer plays another game");
    require(game.qualifier >= 1 && game.qualifier <= player.classes->top + 1, "bad qualifier");
    require(!game.bands.empty() && game.bands[0] <= 1 &&
                std::is_sorted(game.bands.begin(), game.bands.end()),
            "bad bands");
    require(game.nets.size() == game.bands.size() * game.endings() * PARTS, "bad nets");
    require(game.suits_swapped >= 0 && game.suits_swapped <= MAX_SUITS, "bad number of suits");
    require(question.own.empty() || question.own.size() == size_t(player.own), "bad hand");
    size_t board = question.board.size();
    size_t seen = question.seen.size();
    size_t positions = game.stages[0].positions.size();
    for (const Stage& stage : game.stages) {
        require(stage.board >= int(board) && stage.seen >= int(seen), "cards go out of view");
        require(positions && stage.positions.size() == positions, "the stages do not join");
        for (const std::vector<Move>& moves : stage.positions) {
            require(!moves.empty() && moves.size() <= 256, "bad number of moves");
            for (const Move& move : moves) require(move.exit < stage.exits, "no such exit");
        }
        const Scorer* so_far = stage.so_far.get();
        require(!so_far || (so_far->classes == player.classes && so_far->own == player.own &&
                            so_far->board >= stage.board),
                "bad scorer for a stage");
        board = size_t(stage.board);
        seen = size_t(stage.seen);
        positions = stage.exits;
    }
    require(!game.stages.back().stored, "the last stage cannot be stored");
    require(int(board) == player.board && int(seen) <= (game.dealer ? game.dealer->own : 0),
            "the last stage does not finish the deal");
}

template <class Number>
void solve_openings(const Game& game, const Question& question, Findings& findings, Job& job) {
    const Deck& deck = game.player->deck();
    const int own = game.player->own;
    const View start(game, question);
    const LaterViews openings(deck, start, game.stages[0]);

    // In a game of one stage, each opening has hands of its own.
    std::optional<PlayerHands> shared;
    if (!question.own.empty())
        shared.emplace(question.own);
    else if (game.stages.size() > 1)
        shared.emplace(game, start.symmetry, job);

    const int unseen = game.unseen();
    std::optional<Field> dealers;
    const Field* hidden = nullptr;
    if (question.own.empty() && unseen) {
        Job listing = job.part(0, 0, 0);
        hidden = shared && unseen == own
                     ? shared->field()
                     : &dealers.emplace(deck, Hands::every(deck, unseen, listing));
    }

    // Threads share one opening where it has large tables, and else take an opening each.
    const bool together = game.stages.size() > 1 && (game.stages[1].stored || openings.size() == 1);
    std::optional<Solver<Number>> solver;
    if (shared) solver.emplace(game, question, *shared, hidden, findings, job);
    const double span = 1 / double(openings.size());
    const auto open = [&](int worker, u64 number) {
        View view = openings.view(number);
        view.opening = number;
        job.report(worker, double(number) * span);
        Job part = job.part(worker, double(number) * span, span, together ? job.threads : 1);
        if (solver) return solver->open(view, worker, part);
        const PlayerHands hands(game, view);
        Solver<Number> alone(game, question, hands, hidden, findings, part);
        alone.open(view, 0, part);
        alone.hand_over_tally();
    };
    if (together)
        for (u64 number = 0; number < openings.size(); number++) open(0, number);
    else
        job.run(openings.size(), open);
    if (solver) solver->hand_over_tally();
}

}  // namespace

Answer solve(const Game& game, const Question& question, Job& job) {
    check(game, question);
    Findings findings;
    findings.answer.values.resize(game.stages[0].positions.size());
    findings.answer.tally.resize(game.nets.size());
    if (game.wide)
        solve_openings<Sum>(game, question, findings, job);
    else
        solve_openings<u64>(game, question, findings, job);
    return std::move(findings.answer);
}

}  // namespace hr::house
