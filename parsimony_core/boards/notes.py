"""Sentences that tell a reader what a board shows, and how far to believe it."""

from collections.abc import Iterator, Sequence

from parsimony_core.boards.shapes import Board, Metric, RankBy, Row

MEASURES: dict[Metric, str] = {"net": "net units", "churn": "churn", "added": "units added"}
FIGURES: dict[RankBy, str] = {
    "solved": "mean {} on solved tasks",
    "all": "mean {} on all measured attempts",
    "shared": "mean {} on the tasks that every ranked agent solved",
    "reference": "mean difference in {} from the reference fix",
    "reference-ratio": "ratio of {} to the reference fix's",
    "others": "mean difference in {} from the other ranked agents",
    "others-ratio": "ratio of {} to the other ranked agents'",
    "head-to-head": "chance of a smaller patch than an average agent's, in {}",
}
FEW_TASKS = 30


def notes(board: Board) -> Iterator[str]:
    ranked = [row for row in board.rows if row.rank]
    if board.tasks_of is not None:
        yield f"Only the tasks that {board.tasks_of} attempted are counted."
    if board.shared:
        yield (
            f"Sizes cover only the tasks that every ranked agent solved: {board.shared_tasks} of "
            f"{board.tasks}. Solve rates and coverage are over all."
        )
    if not ranked:
        yield "Nobody is ranked."
        return
    if len(ranked) > 1:
        yield from _certainty(board, ranked)
    if (fewest := min(row.value_tasks for row in ranked)) < FEW_TASKS:
        yield (
            f"Some figures rest on under {FEW_TASKS} tasks (as few as {fewest}), where intervals "
            "are unreliable."
        )
    if board.mixed_harnesses:
        yield (
            f"The board mixes harnesses ({', '.join(board.harnesses)}): it ranks whole systems, "
            "not models."
        )
    elif len(ranked) > 1 and not all(row.harnesses for row in ranked):
        yield "Not every harness is known, so the board may mix them."
    if (rho := board.spearman.rho) is not None:
        yield f"Spearman correlation of size and solve rate: {rho:.2f} (n = {board.spearman.n})."


def _certainty(board: Board, ranked: Sequence[Row]) -> Iterator[str]:
    spans = [row.rank_interval for row in ranked if row.rank_interval]
    leaders = sum(best == 1 for best, _ in spans)
    first = f"Any of {leaders} agents could be first" if leaders > 1 else "First place holds"
    firm = sum(best == worst for best, worst in spans)
    yield f"{first} when the tasks are resampled; {firm} of {len(ranked)} ranks are firm."
    if board.rank_by != "solved" or board.shared:
        return
    if any(row.value_tasks > board.shared_tasks for row in ranked):
        yield (
            f"Each mean is over that agent's own solved tasks, {board.shared_tasks} of which all "
            "share. For like with like, use --shared or --rank-by head-to-head."
        )
    winner = max(ranked, key=lambda row: row.head_to_head or 0)
    if (winner.head_to_head or 0) > max(row.head_to_head or 0 for row in ranked if row.rank == 1):
        yield f"Head to head, {winner.agent} comes first instead."
