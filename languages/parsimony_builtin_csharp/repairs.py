"""Valid C# that the grammar rejects."""

from parsimony_core.syntax import Repair

REPAIRS: list[Repair] = []
