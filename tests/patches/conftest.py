import pytest
from support import as_bytes

from parsimony_core.patches import apply_patch, base_paths


@pytest.fixture(scope="session")
def patched():
    """Gives every file after a patch, and how it applied. Only `base_paths` may be read."""

    def apply(patch, files, matters=lambda _: True):
        files = {path: as_bytes(text) for path, text in files.items()}
        allowed = base_paths(patch, matters)

        def read(path):
            assert path in allowed
            return files.get(path)

        changes, applied = apply_patch(patch, read, matters)
        known = [change for change in changes if not change.note]
        assert all(change.old == files.get(change.old_path, b"") for change in known)
        for change in known:
            files.pop(change.old_path, None)
        return files | {change.new_path: change.new for change in known if change.new_path}, applied

    return apply
