"""The compiled module, built from `native/`."""

import os

from handrank.kernel import _native as native

__all__ = ["native"]

if os.environ.get("HANDRANK_PORTABLE", "0") not in ("", "0"):
    native.force_portable(True)
