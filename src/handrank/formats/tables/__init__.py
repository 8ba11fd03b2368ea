"""Tables. Every kind becomes lines of CSV, and `sheet.py` holds the one model of them.

`header` finds the names, `sheet` makes columns of the cells under them, `roles` says which columns
are seats and which the board, `doubts` stops where that may be wrong, and `reader` judges each row.
"""
