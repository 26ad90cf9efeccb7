"""Python's rules, put together."""

from parsimony_core.syntax import Rules
from parsimony_python import expressions, hints, literals, patterns, statements
from parsimony_python.source import prepare

RULES = Rules(
    grammars=["python"],
    table=expressions.TABLE | hints.TABLE | literals.TABLE | patterns.TABLE | statements.TABLE,
    calibration=("start()\n", "start()\nif x.count(y) > 0: foo(a, b)\n"),
    prepare=prepare,
    comment=rb"#[^\n]*",
    evaluators=["Name:eval", "Name:exec", "Name:compile"],
)
