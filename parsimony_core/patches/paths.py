"""Which files a section is about. Headers may have any prefix, or none."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from parsimony_core.model.errors import Unmeasured
from parsimony_core.patches.sections import Section

_USUAL_PREFIXES = ("a/", "b/", "./")
_LONGEST, _DEEPEST = 4096, 100


class Target(NamedTuple):
    """`source` is None for a new file, and `path` for a deleted one."""

    section: Section
    source: str | None
    path: str | None
    copy: bool = False
    unprefixed: bool = False

    @property
    def name(self) -> str:
        return self.path or self.source or ""

    @property
    def paths(self) -> list[str]:
        return sorted({path for path in (self.source, self.path) if path})

    @property
    def removes(self) -> bool:
        return self.source not in (None, self.path) and not self.copy


def parents(path: str) -> list[str]:
    return list(accumulate(path.split("/")[:-1], "{}/{}".format))


def readings(section: Section) -> list[Target]:
    """What the header may mean, the likeliest first. No path leaves the repository."""
    return [
        target._replace(source=_tidy(target.source), path=_tidy(target.path))
        for target in _readings(section)
        if _inside(target.source) and _inside(target.path)
    ]


def find_targets(sections: list[Section], exists: Callable[[str], bool]) -> list[Target]:
    """For each section, the first reading whose file is there."""
    options = [readings(section) for section in sections]
    targets: list[Target] = []
    made: set[str | None] = {None}
    for section, choices in zip(sections, options, strict=True):
        if not choices:
            name = section.new_name or section.old_name
            fault = f"{name[:200]}: not a path inside the repository" if name else section.fault
            raise Unmeasured("apply_error", fault or "a file header names no file")
        found = (c for c in choices if c.source in made or exists(c.source or ""))
        targets.append(next(found, choices[0]) if len(choices) > 1 else choices[0])
        made.add(targets[-1].path)
    if any(target.unprefixed for target in targets):  # then new files have no prefix either
        pairs = zip(targets, options, strict=True)
        return [t if t.source else next((c for c in cs if c.unprefixed), t) for t, cs in pairs]
    return targets


def _readings(section: Section) -> Iterator[Target]:
    old, new = section.old_name, section.new_name
    if moved := section.moved(b"rename") or section.moved(b"copy"):
        yield Target(section, *moved, copy=b"copy to" in section.attributes)
        return
    if not (old or new) or (old is None and str(new).startswith("/")):
        return
    for prefixed in _prefix_guesses(section):
        source, path = (
            name and (name.split("/", 1)[-1] if prefixed else name) for name in (old, new)
        )
        if source is None or path is None or source == path:
            yield Target(section, source, path, unprefixed=not prefixed)
        elif section.git_names:  # git takes two names for a rename
            yield Target(section, source, path, unprefixed=not prefixed)
            yield Target(section, path, path, unprefixed=not prefixed)
        else:  # one of the two is a backup, such as `name.orig`
            for name in (source, path) if path.startswith(source) else (path, source):
                yield Target(section, name, name, unprefixed=not prefixed)


def _prefix_guesses(section: Section) -> tuple[bool, ...]:
    """Whether to drop the first folder. Git always does, but two prefixes would differ."""
    names = [name for name in section.git_names or (section.old_name, section.new_name) if name]
    first_folders = {name.partition("/")[0] for name in names}
    usual = all(name.startswith(_USUAL_PREFIXES) for name in names)
    if not any("/" in name for name in names) or (usual and len(first_folders) == 2):
        return (True,)
    if len(names) == 2 and len(first_folders) == 1 and not usual:
        return False, True
    return (True,) if usual and len(names) == 1 else (True, False)


def _inside(path: str | None) -> bool:
    if path is None:
        return True
    if path.startswith("/") or "\0" in path or len(path) > _LONGEST or path.count("/") > _DEEPEST:
        return False
    parts = set(path.lower().replace("\\", "/").split("/"))
    return parts.isdisjoint(("..", ".git")) and not parts <= {"", "."}


def _tidy(path: str | None) -> str | None:
    return path and "/".join(part for part in path.split("/") if part not in ("", "."))
