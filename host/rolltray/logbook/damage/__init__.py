"""Finds out whether a logbook is damaged, and makes a sound one of what can be read."""
