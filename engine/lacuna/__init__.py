"""The rules of Lacuna. L1 to L15 in comments are the rules of docs/lacuna-rules.md."""
