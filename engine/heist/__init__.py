"""Heist Aces, by Fred Bednarski. H1 to H16 are the rules in docs/heist-rules.md."""
