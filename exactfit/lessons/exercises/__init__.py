"""Exercises: data with nice numbers, and the sheets, keys and answer grid of a class."""
