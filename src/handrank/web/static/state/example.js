// The worked example on which the page opens. It also shows the shape of the state.

const RULES = `# Four of one suit beat a pair here.
# Is that the right place for them?
name = "four-flush poker"
extends = "standard"

[ranking]
categories = [
  "royal flush",
  "straight flush",
  "four of a kind",
  "full house",
  "flush",
  "straight",
  "three of a kind",
  "two pair",
  { name = "four-flush", suited = 4 },
  "one pair",
  "high card",
]
`;

// The name of the game that is played by the text in Rules.
export const OWN_RULES = "my-rules";

// `strokes` have been painted on the grid, and the server has yet to write them into the text.
export const player = (text = "") => ({ text, strokes: [] });

// A part for each view. A change of game sets `unfitted`, until the cards are fitted to it.
// A `notice` tells what the page has just done unasked. `pays` holds only those that were edited.
export const EXAMPLE = {
  view: "table",
  table: {
    game: "holdem",
    players: [player("Ah Kh"), player("Qs Qc")],
    boards: ["Jh 7h 2c"],
    dead: "",
  },
  // A text has no title until it is the user's own.
  rules: { title: "", text: RULES },
  draw: { game: "jacks-or-better", hand: "Ah Kh Qh Jh 9h", pays: {} },
  house: { game: "three-card-poker", hand: "Qh 6d 4c", board: "", dealer: "", after: [], pays: {} },
};

export const PARTS = ["table", "rules", "draw", "house"];
