"""Which AI agent, if any, a commit names as its author or helper."""

import re
from collections.abc import Mapping

from parsimony_core.model.errors import ParsimonyError

# Claude, Devin and Jules are also people's names, so those patterns ask for more than the word.
KNOWN_AGENTS = {
    "aider": r"\baider\b",
    "amp": r"@ampcode\.com",
    "claude": r"noreply@anthropic\.com|\bclaude[ -]?(code|opus|sonnet|haiku|\d)|^claude(\[|:|$)",
    "codex": r"\bcodex\b",
    "copilot": r"\bcopilot\b",
    "cursor": r"\bcursor(agent)?\b",
    "devin": r"\bdevin(-ai| ai\b|\[bot])",
    "gemini": r"\bgemini\b",
    "jules": r"google-labs-jules",
    "openhands": r"\bopenhands\b",
    "windsurf": r"\bwindsurf\b",
}
_TRAILER = re.compile(r"(?im)^[ \t]*(co-authored|assisted|generated)-by:[ \t]*(\S.*?)\s*$")


class Attribution:
    """`patterns` go before the known ones, and replace any of the same name."""

    def __init__(self, patterns: Mapping[str, str]) -> None:
        known = {name: text for name, text in KNOWN_AGENTS.items() if name not in patterns}
        self._patterns = {}
        for name, text in {**patterns, **known}.items():
            try:
                if text:
                    self._patterns[name] = re.compile(text, re.IGNORECASE)
            except re.error as error:
                raise ParsimonyError(f"the pattern for the agent {name} is bad: {error}") from None

    def agent(self, author: str, message: str) -> str | None:
        """Several agents are joined by `+`, so that no commit is in two groups."""
        found = set()
        for kind, who in [("co-authored", author), *_TRAILER.findall(message)]:
            name = next((name for name, x in self._patterns.items() if x.search(who)), None)
            if not name and kind.lower() != "co-authored":  # these two trailers name only tools
                name = re.split(r"\s*[:<(]", who)[0].lower()
            if name:
                found.add(name)
        return "+".join(sorted(found)) or None
