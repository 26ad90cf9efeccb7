"""Rust for check_language.py. It needs `rustfmt`, which holds the compiler's own parser."""

import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

STYLE = "max_width=60,hard_tabs=true,use_small_heuristics=Max"
TEST_MODULE = re.compile(
    rb"^([ \t]*)(#\[.*\n\s*)*#\[cfg\((all\(.*)?\btest\b.*\s+(#\[.*\s+|//.*\s+)*(pub\S* )?mod \w+"
    rb"(;| \{[\s\S]*?^\1\}$)",
    re.MULTILINE,
)


@cache
def _formatted(path: Path) -> bytes | None:
    """From standard input, so that rustfmt does not follow `mod` into other files."""
    for edition in ("2024", "2018", "2015"):
        command = ["rustfmt", "--edition", edition, "--config", STYLE]
        done = subprocess.run(command, input=path.read_bytes(), capture_output=True)
        if done.returncode == 0:
            return done.stdout
    return None


def accepted(paths: list[Path]) -> list[Path]:
    return [path for path in paths if _formatted(path) is not None]


def reformatted(paths: list[Path]) -> Iterator[tuple[Path, bytes]]:
    return ((path, text) for path in paths if (text := _formatted(path)))


def uncounted(source: bytes) -> Iterator[tuple[int, int]]:
    return (module.span() for module in TEST_MODULE.finditer(source))
