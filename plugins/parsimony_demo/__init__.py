"""`parsimony demo`: a small made-up benchmark, scored offline."""

from parsimony_core import hookimpl


@hookimpl
def parsimony_commands() -> dict[str, str]:
    return {"demo": "parsimony_demo.command:demo"}
