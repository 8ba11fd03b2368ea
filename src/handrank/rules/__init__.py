"""The rules of a game as plain objects, rule files, and the reference evaluator."""
