"""Where clones and downloads are kept."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """`PARSIMONY_CACHE_DIR`, else the platform's cache folder."""
    return Path(os.environ.get("PARSIMONY_CACHE_DIR") or platformdirs.user_cache_dir("parsimony"))
