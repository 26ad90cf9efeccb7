"""The measurements of commits, kept in the cache so that a later run measures only new ones."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress

from parsimony_core.model.errors import warn_once
from parsimony_core.model.measurement import Measurement
from parsimony_core.model.records import decode, encode
from parsimony_core.sources.cache import cache_folder

MOST_BYTES = 256_000_000
"""Past this, the measurements that were used longest ago are dropped."""

_TABLE = "create table if not exists kept (key text primary key, day integer, value blob)"
_DROP_OLDEST = """delete from kept where rowid in
    (select rowid from kept order by day, rowid limit (select count(*) / 10 + 1 from kept))"""


def key_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def load(keys: Iterable[str]) -> dict[str, Measurement]:
    found = {}
    with _if_usable(), _database() as database:
        for key in keys:
            for [value] in database.execute("select value from kept where key = ?", [key]):
                with suppress(ValueError):  # a damaged one is measured again
                    found[key] = decode(value, Measurement)
        used = ((_today(), key) for key in found)
        database.executemany("update kept set day = ?1 where key = ?2 and day < ?1", used)
    return found


def store(measurements: Mapping[str, Measurement]) -> None:
    with _if_usable(), _database() as database:
        rows = ((key, _today(), encode(x)) for key, x in measurements.items())
        database.executemany("replace into kept values (?, ?, ?)", rows)
        while _size(database) > MOST_BYTES and database.execute(_DROP_OLDEST).rowcount:
            pass


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    (folder := cache_folder() / "history").mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "kept.sqlite", timeout=30)) as database, database:
        database.execute(_TABLE)
        yield database


@contextmanager
def _if_usable() -> Iterator[None]:
    """A cache that cannot be used costs time, and never the run."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        warn_once(f"no results are kept in {cache_folder()} ({error}); try `parsimony cache clear`")


def _size(database: sqlite3.Connection) -> int:
    names = "page_count", "freelist_count", "page_size"
    pages, free, size = (database.execute(f"pragma {name}").fetchone()[0] for name in names)
    return int((pages - free) * size)


def _today() -> int:
    return int(time.time() // 86_400)
