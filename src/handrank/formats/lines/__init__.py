"""Deals written one to a line."""
