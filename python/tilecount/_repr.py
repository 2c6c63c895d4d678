"""A repr that stays short, however large the result."""

from __future__ import annotations

import math
from dataclasses import fields
from fractions import Fraction
from typing import Any

ROOM = 600  # characters for each field, roughly


def brief(value: Any, room: int = ROOM) -> str:
    if isinstance(value, int) and value.bit_length() > 3 * ROOM:
        return f"<about {value.bit_length() * math.log10(2):.0f} digits>"
    if isinstance(value, Fraction):
        return f"Fraction({brief(value.numerator)}, {brief(value.denominator)})"
    if not isinstance(value, tuple | list):
        text = repr(value)
        return text if len(text) <= 4 * ROOM else text[:ROOM] + "..."
    parts: list[str] = []
    for item in value:
        if room < 0:
            parts.append(f"... {len(value) - len(parts)} more")
            break
        parts.append(brief(item, room))
        room -= len(parts[-1]) + 2
    if isinstance(value, list):
        return f"[{', '.join(parts)}]"
    return f"({', '.join(parts)}{',' * (len(value) == 1)})"


class Brief:
    """The base of dataclasses that have `repr=False`."""

    def __repr__(self: Any) -> str:
        shown = (f"{f.name}={brief(getattr(self, f.name))}" for f in fields(self) if f.repr)
        return f"{type(self).__name__}({', '.join(shown)})"
