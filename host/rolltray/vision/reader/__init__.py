"""A picture to dice. `pipeline.Reader` is the way in."""
