"""Taught dice: whose they are, what may be changed of them, and which face each showed."""
