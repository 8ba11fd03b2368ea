"""The name by which `inputs` reaches hand histories."""

from handrank.formats.histories.winners import write_winners as read_histories

__all__ = ["read_histories"]
