"""JavaScript, with JSX and most of Flow."""

from parsimony_core import Language, hookimpl

# A test, a benchmark or generated code is known by a last word in its name, as in `a.test.js`.
_SEPARATORS = "._-"
TESTS = (
    "__tests__/",
    "__mocks__/",
    *(f"*{separator}{word}.*" for word in ("test", "spec") for separator in _SEPARATORS),
)
EXCLUDE = (
    "coverage/",
    *(f"*{separator}{word}.*" for word in ("bench", "generated") for separator in _SEPARATORS),
    *("*.d.ts", "*.d.mts", "*.d.cts", "*.min.js"),
)
VERSION = 1
"""Of the mapping, which TypeScript shares."""


@hookimpl
def parsimony_languages() -> list[Language]:
    return [
        Language(
            name="javascript",
            extensions=(".js", ".jsx", ".mjs", ".cjs"),
            rules="parsimony_javascript.rules:RULES",
            version=VERSION,
            family="javascript",
            aliases=("js",),
            tests=TESTS,
            exclude=EXCLUDE,
            cases=f"{__path__[0]}/cases.jsonl",
        )
    ]
