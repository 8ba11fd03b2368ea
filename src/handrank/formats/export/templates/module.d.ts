@HEAD@

/** One text such as `"Ah Kd"`, or an array of texts or of card numbers. Bad cards throw an Error. */
export type Cards = string | ArrayLike<string | number>;

/** From the weakest. */
export type Category =
  | @CATEGORIES@;

export interface Hand {
  score: number;
  category: Category;
  description: string;
  /** The cards that play, in the order given. */
  cards: string[];
}

/** The hand's place among all hands, from 1. A higher score is a better hand. */
export function score(cards: Cards, board?: Cards | null): number;

/** The best hand in these cards. */
export function evaluate(cards: Cards, board?: Cards | null): Hand;

/** The seats, from 0, that hold the best hand. A seat that has folded is null. */
export function winners(hands: readonly (Cards | null)[], board?: Cards | null): number[];
// if hi-lo

/** The score in the low half, where a higher score is still better. 0 is no low. */
export function lowScore(cards: Cards, board?: Cards | null): number;

/** The seats that hold the best low: none, if no low qualifies. */
export function lowWinners(hands: readonly (Cards | null)[], board?: Cards | null): number[];
// end
