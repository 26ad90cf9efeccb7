"""The one place that reads users' files, however they were saved. Every fault in one is a
`ParsimonyError` that names the file and the line."""

from parsimony_core.inputs.cells import (
    OUTCOME_COLUMNS,
    OUTCOME_WORDS,
    TASK_COLUMNS,
    Row,
    parse_outcome,
)
from parsimony_core.inputs.files import files_in, is_repeat, natural_order, plain_name, read_text
from parsimony_core.inputs.outcomes import Grades, Verdict, read_grades, with_outcomes
from parsimony_core.inputs.rows import first_row, read_json, read_rows

__all__ = [
    "OUTCOME_COLUMNS",
    "OUTCOME_WORDS",
    "TASK_COLUMNS",
    "Grades",
    "Row",
    "Verdict",
    "files_in",
    "first_row",
    "is_repeat",
    "natural_order",
    "parse_outcome",
    "plain_name",
    "read_grades",
    "read_json",
    "read_rows",
    "read_text",
    "with_outcomes",
]
