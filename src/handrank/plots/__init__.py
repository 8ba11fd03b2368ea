"""Charts. Matplotlib is optional, and imported only here."""
