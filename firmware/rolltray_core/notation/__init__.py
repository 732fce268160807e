"""Dice notation, such as `4d6kh3+2`: `parser` reads it, and `throwing` gives it faces."""
