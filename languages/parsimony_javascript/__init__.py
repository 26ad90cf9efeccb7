"""JavaScript, with JSX and part of Flow."""

from parsimony_core import Language, hookimpl


def _ending_in(*words: str) -> list[str]:
    """Patterns for a last word in a file's name, as in `cart.test.js` or `cart-test.js`."""
    return [f"*{separator}{word}.*" for word in words for separator in "._-"]


JAVASCRIPT = Language(
    name="javascript",
    extensions=[".js", ".jsx", ".mjs", ".cjs"],
    rules="parsimony_javascript.rules:RULES",
    version=2,  # TypeScript's too
    family="javascript",
    aliases=["js"],
    tests=["__tests__/", "__mocks__/", *_ending_in("test", "spec")],
    exclude=[
        *("coverage/", "*.d.ts", "*.d.mts", "*.d.cts", "*.min.js"),
        *_ending_in("bench", "generated"),
    ],
    cases=f"{__path__[0]}/cases.jsonl",
)


@hookimpl
def parsimony_languages() -> list[Language]:
    return [JAVASCRIPT]
