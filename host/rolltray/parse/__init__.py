"""Faces, names, notes and party files, as people write them."""
