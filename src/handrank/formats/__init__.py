"""Reads deals from lines, tables and hand histories, and writes who won."""
