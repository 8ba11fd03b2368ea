"""Pickles of the first release name this module."""

from handrank.cards.frozen import FrozenDict as FrozenDict
