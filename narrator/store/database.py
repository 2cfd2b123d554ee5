"""sqlite-utils, without the numpy that it imports when it can. The meaning extra installs that, and it is slow."""

import sys

__all__ = ["Database", "Migrations"]

_hiding = "numpy" not in sys.modules
if _hiding:
    sys.modules["numpy"] = None  # type: ignore[assignment]
try:
    from sqlite_utils import Database, Migrations
finally:
    if _hiding:
        del sys.modules["numpy"]
