"""Compiles rules to tables, and drives the kernel."""
