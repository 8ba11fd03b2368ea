"""A seeded fuzzer for handrank's parsers and its kernel. Run it as `python -m fuzz`."""
