"""Dollars and joules per verified fix. docs/economics.md explains each figure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parsimony_core import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from pathlib import Path

    from parsimony_core import Record, Verifier
    from parsimony_core.boards import Column, Figure


@hookimpl
def parsimony_commands() -> Mapping[str, str]:
    return {"economics": "parsimony_economics.cli:economics"}


@hookimpl
def parsimony_board_columns(
    attempts: Mapping[str, Sequence[Record]], estimates: bool
) -> Mapping[Column, Mapping[str, Figure]]:
    if not estimates and not any(x.usage.cost_usd for each in attempts.values() for x in each):
        return {}
    from parsimony_economics.columns import board_columns

    return board_columns(attempts, estimates)


@hookimpl
def parsimony_verifier(name: str, command: str | None, timeout: float) -> Verifier | None:
    from parsimony_economics.verifiers import built_in

    return built_in(name, command, timeout)


@hookimpl
def parsimony_verify(folder: Path) -> Iterable[str]:
    from parsimony_economics.receipts import faults

    return faults(folder)
