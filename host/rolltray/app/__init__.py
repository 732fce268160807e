"""Each use case, once. The page, the terminal, photos and the camera all play through it."""
