"""Builds the wheels on Linux, and tries them on each platform that can be emulated there."""
