"""Cards, decks, and how cards are spelled."""
