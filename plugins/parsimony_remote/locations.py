"""What a name such as `hf:ORG/NAME` stands for."""

import re
from pathlib import Path

from parsimony_core import ParsimonyError
from parsimony_remote import hub, runs
from parsimony_remote.store import Download, last_copy

_SOURCES = {
    "hf": (hub.data_set, "hf:ORG/NAME[:CONFIGURATION][:SPLIT][@REVISION]"),
    "swebench": (runs.leaderboard_entry, "swebench:[SPLIT/]ENTRY[@REVISION]"),
    "live": (runs.live_submission, "live:SET/AGENT/RUN[@REVISION]"),
    "deepswe": (runs.deepswe_configuration, "deepswe:CONFIGURATION[@RELEASE]"),
}
_PATH = r"\w[\w.+()-]*(?:/\w[\w.+() -]*)*"
_NAME = re.compile(rf"({_PATH}(?::\w[\w.-]*){{0,2}})/?(?:@({_PATH}))?")


def fetch(location: str, offline: bool) -> Path | None:
    full = hub.expand(location)
    scheme, colon, rest = full.partition(":")
    if not colon or scheme not in _SOURCES:
        return None
    source, form = _SOURCES[scheme]
    if not (name := _NAME.fullmatch(rest)):
        raise ParsimonyError(f"{location} is not a name to download; write {form}")
    try:
        if offline:
            return last_copy(full)
        download = Download(full)
        return download.finish(source(download, name[1], name[2]))
    except ParsimonyError as error:
        raise ParsimonyError(f"{location}: {error}") from None
    except OSError as error:
        raise ParsimonyError(
            f"{location}: cannot use the cache ({error}); free space, or set PARSIMONY_CACHE_DIR"
        ) from None
