"""PHP, and the HTML round it."""

from parsimony_core import Language, hookimpl


@hookimpl
def parsimony_languages() -> list[Language]:
    return [
        Language(
            name="php",
            extensions=[".php"],
            rules="parsimony_php.table:RULES",
            version=2,
            tests=["*Test.php"],
            exclude=["*.blade.php"],
            keep=["src/Illuminate/Database/"],
            cases=f"{__path__[0]}/cases.jsonl",
        )
    ]
