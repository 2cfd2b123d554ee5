"""The table in a browser. Only `narrator serve` imports this."""
