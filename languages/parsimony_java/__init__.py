"""Java. docs/languages/java.md gives the choices made here."""

from pathlib import Path

from parsimony_core import Language, hookimpl


@hookimpl
def parsimony_languages() -> list[Language]:
    return [
        Language(
            name="java",
            extensions=[".java"],
            rules="parsimony_java.rules:RULES",
            version=2,
            tests=["*Test.java", "*Tests.java", "*TestCase.java", "testFixtures/"],
            exclude=["/target/", "generated-sources/"],
            cases=str(Path(__file__).with_name("cases.jsonl")),
        )
    ]
