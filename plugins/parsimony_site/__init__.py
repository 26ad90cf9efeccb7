"""`parsimony site`: boards and histories as a static web site."""

from parsimony_core import hookimpl


@hookimpl
def parsimony_commands() -> dict[str, str]:
    return {"site": "parsimony_site.command:site"}
