"""`parsimony board`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import click

from parsimony_core.boards import Board, Metric, RankBy, build_boards, compare_agents, merge_records
from parsimony_core.boards.tables import (
    board_tables,
    comparison_table,
    flat_boards,
    flat_comparisons,
)
from parsimony_core.model.errors import ParsimonyError
from parsimony_core.output import format_option, show


@click.command()
@click.argument("out", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--rank-by",
    type=click.Choice(get_args(RankBy)),
    default="solved",
    show_default=True,
    help="The mean on solved tasks, all attempts or shared tasks; the paired difference or ratio "
    "to the reference fix or the other agents; or whose patch is more often smaller.",
)
@click.option(
    "--metric",
    type=click.Choice(get_args(Metric)),
    default="net",
    show_default=True,
    help="Units added less deleted, added plus deleted, or added.",
)
@click.option("--shared", is_flag=True, help="Size only the tasks that every ranked agent solved.")
@click.option("--agents", multiple=True, metavar="A,B", help="Keep only these agents.")
@click.option("--tasks-of", metavar="AGENT", help="Keep only the tasks that this agent attempted.")
@click.option("--compare", nargs=2, metavar="A B", help="Compare two agents task by task.")
@click.option("--estimates", is_flag=True, help="Add plugins' estimated figures, such as energy.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Seed of the bootstrap.")
@format_option
def board(
    out: tuple[Path, ...],
    rank_by: RankBy,
    compare: tuple[str, str] | None,
    estimates: bool,
    form: str,
    **options: Any,
) -> None:
    """Rank the agents in folders that `score` wrote."""
    records = merge_records(*out)
    if not compare:
        boards = build_boards(records, rank_by=rank_by, estimates=estimates, **options)
        if not boards:
            raise ParsimonyError(f"there are no records to rank in {', '.join(map(str, out))}")
        show_boards(boards, form)
        return
    options["shared"] |= rank_by == "shared"
    found = compare_agents(records, [compare], solved_only=rank_by != "all", **options)
    if not found:
        raise ParsimonyError(f"no board has both {compare[0]} and {compare[1]}")
    show(
        form,
        {"comparisons": found},
        lambda: [*map(comparison_table, found)],
        lambda: flat_comparisons(found),
    )


def show_boards(boards: Sequence[Board], form: str) -> None:
    """Print boards in one of the `--format` forms."""
    show(
        form,
        {"boards": boards},
        lambda: [table for each in boards for table in board_tables(each)],
        lambda: flat_boards(boards),
    )
