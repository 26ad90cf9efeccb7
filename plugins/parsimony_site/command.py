"""The `site` command."""

import json
from pathlib import Path
from typing import get_args, get_type_hints

import click

from parsimony_core import Counts, ParsimonyError, __version__
from parsimony_core.boards import merge_records
from parsimony_site.boards import publish_boards
from parsimony_site.histories import is_history, publish_histories

_STATIC = Path(__file__).parent / "static"
_OUR_MARK = b'<meta name="generator" content="Parsimony">'


@click.command()
@click.argument("outs", metavar="OUT...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write index.html and its assets to.",
)
def site(outs: tuple[Path, ...], output: Path) -> None:
    """Write a static leaderboard site.

    Each OUT is a folder that `score -o` wrote, a file of records, or a file saved from
    `history --format json`. The site works from disk or any static host.
    """
    index = output / "index.html"
    if index.exists() and _OUR_MARK not in index.read_bytes():
        raise ParsimonyError(f"{index} is another site's page; move it, or give another folder")
    histories = [path for path in dict.fromkeys(outs) if is_history(path)]
    boards = publish_boards(merge_records(*(path for path in outs if path not in histories)))
    if not boards and not histories:
        raise ParsimonyError(
            f"{', '.join(map(str, outs))}: no records; give a folder that `score -o` wrote"
        )
    published = {
        "version": __version__,
        "statuses": get_args(get_type_hints(Counts)["status"]),
        "boards": boards,
        "histories": publish_histories(histories),
    }
    for source in _STATIC.rglob("*"):
        if source.is_file():
            target = output / source.relative_to(_STATIC)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
    (output / "assets" / "data.js").write_bytes(_script(published))
    click.echo(f"Wrote {index}", err=True)


def _script(published: object) -> bytes:
    """A script, since a page opened from disk cannot fetch. The data is one string literal, so no
    name in it is ever code or markup."""
    text = json.dumps(published, separators=(",", ":"), allow_nan=False)
    for character, escaped in (("\\", "\\\\"), ("'", "\\'"), ("<", "\\x3c")):
        text = text.replace(character, escaped)
    return f"const PUBLISHED = JSON.parse('{text}');\n".encode()
