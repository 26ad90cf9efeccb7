"""Python, counted as CPython's `ast` defines it, whichever interpreter runs the tool."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parsimony_core import Language, hookimpl

if TYPE_CHECKING:
    from parsimony_core import Oracle


@hookimpl
def parsimony_languages() -> list[Language]:
    return [
        Language(
            name="python",
            extensions=[".py"],
            rules="parsimony_python.rules:RULES",
            version=2,
            aliases=["py"],
            tests=["/testing/", "test.py", "tests.py", "test_*", "*_test.py", "conftest.*"],
            exclude=["setup.*", "_vendor*", "*_pb2.py", "*_pb2_grpc.py", "site-packages/"],
            keep=["django/test/", "django/db/migrations/"],
            root_scripts=True,
            cases=f"{__path__[0]}/cases.jsonl",
        )
    ]


@hookimpl
def parsimony_oracle(language: str) -> Oracle | None:
    if language != "python":
        return None
    from parsimony_python.oracle import AstOracle

    return AstOracle()
