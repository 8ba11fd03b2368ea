"""Deals in the rows of a table: CSV, workbooks, Parquet and JSON lines."""
