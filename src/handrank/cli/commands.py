"""Each command's module, and what it does."""

# Only the chosen command's module is imported.
COMMANDS = {
    "winners": ("winners", "print the winning hands of each line, row or hand history"),
    "showdown": ("showdown", "settle one deal: the cards that play, the reason, and the pots"),
    "census": ("census", "count the hands of every category exactly"),
    "best": ("completion", "complete a partial hand to the strongest it can be"),
    "worst": ("completion", "complete a partial hand to the weakest it can be"),
    "equity": ("equity", "each player's chances, for hands and ranges"),
    "outs": ("outs", "the next cards that would put each player ahead"),
    "breakdown": ("breakdown", "what a range holds on a board: made hands, pairs and draws"),
    "holds": ("holds", "which cards to keep in a draw, and what each choice is worth"),
    "payback": ("payback", "what a pay table returns under best play"),
    "edge": ("edge", "the exact edge of a game against the house, under best play"),
    "choices": ("choices", "what each choice is worth in a game against the house"),
    "audit": ("audit", "hands of site logs in which the wrong amounts were paid"),
    "luck": ("luck", "each player's net, expected net and luck, from site logs"),
    "games": ("games", "list the games, or check one and print its rule file"),
    "export": ("export", "write a game's evaluator for JavaScript or C, or its tables as JSON"),
    "serve": ("serve", "open a local page to try deals, rules and holds"),
    "middle-index": ("middle_index", "the index with equal sums on its two sides"),
}
