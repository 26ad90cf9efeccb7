"""Go."""

from parsimony_core import Language, hookimpl


@hookimpl
def parsimony_languages() -> list[Language]:
    return [
        Language(
            name="go",
            extensions=[".go"],
            rules="parsimony_go.table:RULES",
            version=2,
            aliases=["golang"],
            tests=["*_test.go"],
            exclude=["*.pb.go", "*_generated.go"],
            generated=["Code generated"],
            cases=f"{__path__[0]}/cases.jsonl",
        )
    ]
