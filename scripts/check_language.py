from parsimony_core import find_language
from parsimony_core.testing import adapters
from parsimony_core.testing import check_corpus as check

__all__ = ["check", "load_adapter"]


def load_adapter(name):
    return adapters.load_adapter(find_language(name))
