"""Renders a `Report` as text, HTML, CSV or JSON, and shows progress."""
