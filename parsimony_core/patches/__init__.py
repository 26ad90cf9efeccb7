"""Applies a patch in memory, as a benchmark's harness would. docs/patches.md gives the rules."""

from parsimony_core.patches.sections import patch_bytes
from parsimony_core.patches.tree import apply_patch, base_paths

__all__ = ["apply_patch", "base_paths", "patch_bytes"]
