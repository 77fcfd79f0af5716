"""A lesson as a deck: which cells make up each slide, and a page that shows them without Python."""
