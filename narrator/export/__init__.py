"""A session written out for reading."""
