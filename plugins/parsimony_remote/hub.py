"""Tasks from a data set on the Hugging Face hub."""

import re
from pathlib import PurePosixPath
from urllib.parse import quote

from parsimony_core import ParsimonyError
from parsimony_core.inputs import Row
from parsimony_remote.store import Download
from parsimony_remote.web import Host

HUB = Host("HF_ENDPOINT", "https://huggingface.co", token="HF_TOKEN")
SHORT_NAMES = {
    "swe-bench": "SWE-bench/SWE-bench",
    "verified": "SWE-bench/SWE-bench_Verified",
    "lite": "SWE-bench/SWE-bench_Lite",
    "multilingual": "SWE-bench/SWE-bench_Multilingual",
    "pro": "ScaleAI/SWE-bench_Pro",
    "live": "SWE-bench-Live/SWE-bench-Live",
    "multilang": "SWE-bench-Live/MultiLang",
    "multi-swe-bench": "ByteDance-Seed/Multi-SWE-bench",
    "polybench": "AmazonScience/SWE-PolyBench",
}
_SPLIT_BY_LANGUAGE = (SHORT_NAMES["multilang"], SHORT_NAMES["multi-swe-bench"])
_FORMATS = (".parquet", ".jsonl", ".jsonl.gz", ".csv", ".json")
_SHARD = re.compile(r"-\d+-of-\d+.*|\..*")


def expand(location: str) -> str:
    """`hf:verified@main` or `swe-bench-verified` in full; anything else as it is."""
    name = re.match(r"(?i)(?=hf:|swe-)(?:hf:)?(?:swe-bench[-_]|swe-(?=poly))?([\w-]+)", location)
    rest = location[name.end() :] if name else ""
    full = SHORT_NAMES.get(name[1].lower()) if name and rest[:1] in ("", ":", "@") else None
    return f"hf:{full}{rest}" if full else location


def data_set(download: Download, name: str, revision: str | None) -> str:
    repo, _, split = name.partition(":")
    if repo.count("/") != 1:
        raise ParsimonyError(f"write hf:ORG/NAME, or hf: and one of {', '.join(SHORT_NAMES)}")
    revision = quote(revision or "main", safe="")
    about = download.json(HUB, f"api/datasets/{repo}/revision/{revision}")
    if about is None:
        raise ParsimonyError("the hub has no such data set or revision; check the name")
    # Every file comes from one commit, even if the branch moves meanwhile.
    folder = f"datasets/{repo}/resolve/{quote(about.require('sha'), safe='')}"
    paths = _choose(_listed(about), repo, split) or [_usual_path(split)]
    absent = download.missing(paths, lambda p: download.keep(p, download.get(HUB, f"{folder}/{p}")))
    if absent:
        raise ParsimonyError(f"the hub does not give {absent[0]}; check the split")
    return repo.partition("/")[2] + ("" if split in ("", "test") else f"-{split}")


def _usual_path(split: str) -> str:
    return f"data/{split or 'test'}-00000-of-00001.parquet"


def _listed(about: Row) -> list[str]:
    """The data files of the best format that there is."""
    files = about.value("siblings") or []
    paths = [str(file.get("rfilename")) for file in files if isinstance(file, dict)]
    by_format = (sorted(path for path in paths if path.endswith(end)) for end in _FORMATS)
    return next(filter(None, by_format), [])


def _choose(paths: list[str], repo: str, split: str) -> list[str]:
    paths = [path for path in paths if "default" in path.split("/")] or paths
    splits: dict[str, list[str]] = {}
    for path in paths:
        splits.setdefault(_split_of(PurePosixPath(path), split or "test"), []).append(path)
    if (split or "test") in splits:
        return splits[split or "test"]
    if not paths or (not split and (len(splits) == 1 or repo in _SPLIT_BY_LANGUAGE)):
        return paths
    raise ParsimonyError(f"choose a split, as in hf:{repo}:SPLIT, from {', '.join(splits)}")


def _split_of(path: PurePosixPath, wanted: str) -> str:
    """A file is named after its split, or lies in a folder that is."""
    stem, folder = _SHARD.sub("", path.name), path.parent.name
    return stem if stem == wanted or folder in ("", "data", "default") else folder
