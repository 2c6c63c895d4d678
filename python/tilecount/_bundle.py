"""Loads the system's C++ runtime, if it has one, before `_core` finds the one in its wheel.

A process has just one, and modules that are imported later may need a newer one than ours.
"""

import contextlib
import ctypes

with contextlib.suppress(OSError):
    ctypes.CDLL("libstdc++.so.6")
