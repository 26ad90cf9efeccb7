"""Measure how much code a change adds, in syntax units. docs/api.md describes this API.

`__init__.pyi` lists its names. Each is imported on first use, so that a command pays only for
what it needs.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

from parsimony_core.version import VERSION

__version__ = VERSION

_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: home for home, name in re.findall(r"from (\S+) import \(?\s*(\w+) as ", _STUB)}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
