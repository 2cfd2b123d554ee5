"""What the world says back to a question, a look or a word. It is all free, and settles no mechanic."""
