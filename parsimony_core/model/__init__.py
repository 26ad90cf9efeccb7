"""The shapes that the other packages pass to each other."""
