"""Backing the logbook up, and restoring it."""
