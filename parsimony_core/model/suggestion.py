"""Something that a change could lose."""

import msgspec

KINDS = {
    "duplicate": "New code repeats other code, whatever its local names.",
    "unused": "Nothing refers to a new private definition, or to an import.",
    "pass-through": "A new private function only hands its arguments on.",
    "unreachable": "The change leaves code after a return or a raise.",
}


class Suggestion(msgspec.Struct, frozen=True):
    """The lines are those of the file after the change, and `units` is the size of that code."""

    name: str
    path: str
    line: int
    end_line: int
    units: int
    reason: str
