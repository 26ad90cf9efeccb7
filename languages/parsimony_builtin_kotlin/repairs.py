"""Valid Kotlin, mostly newer, that the grammar rejects."""

from parsimony_core.syntax import Repair, underscores

_ENTRY = rb"(?m)(?:^|[{;])[ \t]*"

REPAIRS = [
    Repair(rb"\.\.(<)", owner=["range_expression"]),
    Repair(rb"\b(actual|expect)\s+\w", owner=["class_parameter"]),
    Repair(rb"\b(suspend)\s+fun\s*\(", owner=["anonymous_function"]),
    Repair(rb"\{\s*\([^()]*\)\s*(:[^-{}=]+)->", owner=["lambda_literal"]),
    Repair(rb"(?<!['\x80-\xff])([\x80-\xff]+)", underscores),  # names in scripts with no case
    # A guard becomes its entry's last condition.
    Repair(
        _ENTRY + rb"(?!else\b)(?:(?!->)[^\n;{])+?\s(if)\b(?=(?:(?!\belse\b)[^;])*?->)",
        lambda _: b", ",
        owner=["when_entry"],
    ),
    Repair(_ENTRY + rb"(else\s+if)\b(?=(?:(?!\belse\b)[^;{])*?->)", owner=["when_entry"]),
]
