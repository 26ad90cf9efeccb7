"""TypeScript and TSX, by the mapping that they share with JavaScript."""

from parsimony_core import Language, hookimpl
from parsimony_javascript import EXCLUDE, TESTS, VERSION


@hookimpl
def parsimony_languages() -> list[Language]:
    return [
        Language(
            name="typescript",
            extensions=(".ts", ".tsx", ".mts", ".cts"),
            rules="parsimony_typescript.rules:RULES",
            version=VERSION,
            family="javascript",
            aliases=("ts",),
            tests=TESTS,
            exclude=EXCLUDE,
            cases=f"{__path__[0]}/cases.jsonl",
        )
    ]
