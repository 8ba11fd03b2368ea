"""Rules to tables, and to a plan for scoring each size of hand with them."""
