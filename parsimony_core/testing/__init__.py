"""Public API for testing a language plugin: the laws of `parsimony languages check`."""

from parsimony_core.testing.laws import LanguageLaws, LawResult, check_language

__all__ = ["LanguageLaws", "LawResult", "check_language"]
