"""Scores what teaching does: `python -m training.teaching`. Needs no PyTorch."""
