"""Python's rules, put together."""

from parsimony_core.syntax import Rules
from parsimony_python import expressions, hints, literals, patterns, statements
from parsimony_python.repairs import REPAIRS
from parsimony_python.source import prepare
from parsimony_python.validity import validate

RULES = Rules(
    grammars=["python"],
    table=expressions.TABLE | hints.TABLE | literals.TABLE | patterns.TABLE | statements.TABLE,
    calibration=("start()\n", "start()\nif x.count(y) > 0: foo(a, b)\n"),
    repairs=REPAIRS,
    prepare=prepare,
    validate=validate,
    comment=rb"#[^\n]*",
    evaluators=["Name:eval", "Name:exec", "Name:compile"],
)
