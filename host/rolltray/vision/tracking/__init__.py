"""Frames to throws. `tracker.Tracker` is the way in."""
