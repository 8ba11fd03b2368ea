"""Weighted sets of hands, in the usual notation.

Text is cut into tokens (`tokens`), each token stands for patterns (`terms`), and the kernel lists
the hands that fit them (`draft`). `writing` goes the other way.
"""

from handrank.analysis.ranges.range import Range, as_range, hands_of

__all__ = ["Range", "as_range", "hands_of"]
