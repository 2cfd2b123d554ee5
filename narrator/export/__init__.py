"""A game as a document, and back: logs, prep sheets and import."""
