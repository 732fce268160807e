"""Events and the state of a table in words, once, for every screen."""
