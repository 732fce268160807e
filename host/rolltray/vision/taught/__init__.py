"""The players' own dice, learnt from examples. `lessons.Lessons` is the way in."""
