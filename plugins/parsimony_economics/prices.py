"""The user's price file."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from parsimony_core import ParsimonyError, Record
from parsimony_core.inputs import read_text

PRICES_VARIABLE = "PARSIMONY_PRICES"
JOULES_PER_KWH = 3.6e6

Amount = Annotated[float, msgspec.Meta(ge=0, lt=1e18)]
Range = tuple[float, float]


class Rates(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What one model costs. Cache reads and writes cost as other input unless they are priced."""

    tier: Literal["remote", "local"] = "remote"
    usd_per_million_input: Amount | None = None
    usd_per_million_cached: Amount | None = None
    usd_per_million_cache_write: Amount | None = None
    usd_per_million_output: Amount | None = None
    usd_per_call: Amount | None = None
    calls_per_attempt: Amount | None = None
    # Checked below: msgspec crashes on a union of `Amount` and a tuple.
    joules_per_input_token: float | list[float] | None = None
    joules_per_output_token: float | list[float] | None = None

    def __post_init__(self) -> None:
        by_token = self.usd_per_million_input, self.usd_per_million_output
        by_cache = self.usd_per_million_cached, self.usd_per_million_cache_write
        if None in by_token and any(x is not None for x in (*by_token, *by_cache)):
            raise ValueError("give both usd_per_million_input and usd_per_million_output")
        if self.joules_per_input_token is not None and self.joules_per_output_token is None:
            raise ValueError("give joules_per_output_token too")
        for joules in (self.joules_per_input_token, self.joules_per_output_token):
            ends = joules if isinstance(joules, list) else [joules or 0] * 2
            if len(ends) != 2 or not 0 <= ends[0] <= ends[1] < 1e18:
                raise ValueError("joules per token are a number or [low, high], 0 or more")


class Prices(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    usd_per_kwh: Amount | None = None
    joules_per_replay: Amount = 100
    models: dict[str, Rates] = {}

    def rates(self, record: Record) -> Rates | None:
        """Many runs name no model, so an agent's name serves too."""
        return self.models.get(record.agent) or self.models.get(record.model or "")


def read_prices(path: Path | None) -> Prices:
    if path is None:
        return Prices()
    try:
        return msgspec.convert(tomllib.loads(read_text(path)), Prices)
    except ValueError as error:
        raise ParsimonyError(f"{path}: {error}; docs/economics.md shows a price file") from None


def as_range(amount: float | list[float] | None) -> Range:
    return (amount[0], amount[1]) if isinstance(amount, list) else (amount or 0, amount or 0)
