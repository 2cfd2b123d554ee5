"""All that is particular to one game, a package for each. docs/architecture.md says how to add one."""
