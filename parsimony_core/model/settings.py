"""Settings, from `[tool.parsimony]` in pyproject.toml or from parsimony.toml."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec

from parsimony_core.model.changes import Oversized
from parsimony_core.model.errors import ParsimonyError, Unmeasured

Positive = Annotated[int, msgspec.Meta(gt=0)]
Seconds = Annotated[float, msgspec.Meta(gt=0)]


class Limits(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Past one of these, a file or an attempt is `too_large` or `timeout`."""

    file_bytes: Positive = 4_000_000
    file_nodes: Positive = 2_000_000
    patch_bytes: Positive = 100_000_000
    nesting: Positive = 400
    parse_seconds: Seconds = 10.0
    attempt_seconds: Seconds = 30.0

    def check_file(self, source: bytes) -> None:
        size = source.size if isinstance(source, Oversized) else len(source)
        if size > self.file_bytes or isinstance(source, Oversized):
            reason = f"{size:,} bytes, over {self.file_bytes:,} (limits.file_bytes)"
            raise Unmeasured("too_large", reason)

    def check_patch(self, patch: str) -> None:
        if len(patch) > self.patch_bytes:
            reason = f"the patch is over {self.patch_bytes:,} bytes (limits.patch_bytes)"
            raise Unmeasured("too_large", reason)


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a project can change; docs/settings.md describes each field."""

    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    scope: bool = True
    count_tests: bool = False
    limits: Limits = Limits()
    agents: dict[str, str] = {}

    def digest(self) -> str:
        """A hash of the settings that can change a record. Defaults are left out of it, so
        that a release with a new setting leaves stored hashes as they are."""
        import hashlib

        changed = {
            name: getattr(self, name)
            for name in self.__struct_fields__
            if name != "agents" and getattr(self, name) != getattr(DEFAULTS, name)
        }
        return hashlib.sha256(msgspec.json.encode(changed, order="sorted")).hexdigest()[:16]


DEFAULTS = Settings()


def load_settings(path: str | Path) -> Settings:
    """Read a settings file, with or without a `[tool.parsimony]` table."""
    try:
        return _parse(Path(path).read_bytes(), str(path))
    except OSError as error:
        raise ParsimonyError(f"cannot read the settings in {path}: {error.strerror}") from None


def project_settings(read: Callable[[str], bytes | None]) -> Settings:
    """The settings of a project whose top-level files `read` gives."""
    if (data := read("parsimony.toml")) is not None:
        return _parse(data, "parsimony.toml")
    if (data := read("pyproject.toml")) and b"parsimony" in data:
        return _parse(data, "pyproject.toml")
    return DEFAULTS


def _parse(data: bytes, name: str) -> Settings:
    import tomllib

    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
        if "tool" in table or name.endswith("pyproject.toml"):
            table = table.get("tool", {}).get("parsimony", {})
        return msgspec.convert(table, Settings)
    except (ValueError, AttributeError) as error:
        raise ParsimonyError(f"{name}: {error}; docs/settings.md lists the settings") from None
