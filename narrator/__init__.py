"""The application, in the layers that docs/architecture.md describes."""
