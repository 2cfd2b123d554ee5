"""The front ends. Each hands a game to a table, and draws what comes back."""
