"""The rules of each game. Nothing here does I/O, reads a clock or has randomness of its own."""
