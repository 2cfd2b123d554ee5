"""The table: hearing a line, the commands, the session and companions."""
