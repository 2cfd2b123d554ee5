"""Many games with nobody at the table."""
