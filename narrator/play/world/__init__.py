"""The world in play: furnishing it, finding things in it, and what it answers."""
