"""Rust's judges: rustc's parser, and rustfmt. Measuring never imports this."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from parsimony_core.testing import require_tool, run_tool
from parsimony_rust.official_tree import read_tree

PARSER = "rustc"
LABELS = {
    "calls": r"Call(Expression)?\b",
    "comparisons": "Binary (==|!=|<=?|>=?)( |$)",
    "arithmetic": "Binary ([-+*/%&|^]|<<|>>)( |$)",
    "literals": "Constant:",
}
_INSTALL = "install Rust 1.85 or newer, with rustfmt, from rustup.rs"
_EDITIONS = ("2024", "2018", "2015")
STYLE = "max_width=60,hard_tabs=true,use_small_heuristics=Max"
TEST_MODULE = re.compile(
    rb"^([ \t]*)(#\[.*\n\s*)*#\[cfg\((all\(.*)?\btest\b.*\s+(#\[.*\s+|//.*\s+)*(pub\S* )?mod \w+"
    rb"(;| \{[\s\S]*?^\1\}$)",
    re.MULTILINE,
)


def read(paths: list[Path]) -> Iterator[Any]:
    """rustc reads one file at a time. It stops after parsing, and so expands and runs nothing."""
    # Proxies such as rustup's take longer to start than the parser takes.
    home = run_tool(["rustc", "--print", "sysroot"], _INSTALL).decode().strip()
    rustc = shutil.which("rustc", path=Path(home, "bin")) or "rustc"
    return (_reading(rustc, path.read_bytes()) for path in paths)


def _reading(rustc: str, source: bytes) -> Any:
    unstable = os.environ | {"RUSTC_BOOTSTRAP": "1"}  # lets a stable release print its tree
    for edition in _EDITIONS:
        command = [rustc, "--edition", edition, "-Zunpretty=ast-tree", "-"]
        done = subprocess.run(command, input=source, capture_output=True, env=unstable)
        if done.returncode == 0:
            found = read_tree(done.stdout)
            for span in uncounted(source):
                found["skipped"].append([source.count(b"\n", 0, at) + 1 for at in span])
            return found
    return None


@cache
def _formatted(path: Path) -> bytes | None:
    """From standard input, so that rustfmt does not follow `mod` into other files."""
    require_tool("rustfmt", _INSTALL)
    for edition in _EDITIONS:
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
