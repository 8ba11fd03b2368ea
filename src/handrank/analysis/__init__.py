"""The questions that users ask: hands, showdowns, counts, completions and chances."""
