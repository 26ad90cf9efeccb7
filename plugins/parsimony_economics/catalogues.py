"""List prices from genai-prices and energy from EcoLogits. Both hold their data, so neither
needs a network, and each is slow to import."""

import logging
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

from parsimony_economics.prices import JOULES_PER_KWH, Range, Rates

_PROBE = 1000  # tokens; below every long-context threshold
_MILLION = 1_000_000
_SEVERAL = re.compile(r"\S\s*[+,&]\s*\S| and ")
_OWN_SERVER = re.compile(
    r"(^|/)(ollama(_chat)?|(hosted_)?vllm|lm_?studio|llamafile|llama[._-]?cpp|sglang|mlx|local"
    r"|oobabooga|triton|xinference|docker_model_runner)/",
    re.IGNORECASE,
)
_RESELLERS = ("openrouter",)  # these pass the maker's price on


class Listing(NamedTuple):
    """`varies` says that the model has had other prices at other dates."""

    rates: Rates
    provider: str
    varies: bool


version_of = cache(version)


def why_unlisted(model: str) -> str | None:
    """Why no catalogue's entry can stand for this name, however like it one is."""
    if _SEVERAL.search(model):
        return f"{model} is several models, whose shares are not known"
    return f"{model} ran on its user's own server" if _OWN_SERVER.search(model) else None


@contextmanager
def _host_unchanged() -> Iterator[None]:
    """EcoLogits replaces the class of all new loggers, and both libraries warn of what our own
    notes say."""
    logger_class = logging.getLoggerClass()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.setLoggerClass(logger_class)


@cache
@_host_unchanged()
def list_rates(model: str, day: date) -> Listing | None:
    """The base rates on that day. Long-context rates apply to one request, so pricing an attempt's
    summed tokens as one would overcharge."""
    from genai_prices.data_snapshot import get_snapshot

    provider, _, rest = model.partition("/")
    bare = model.rpartition("/")[2]
    try:
        get_snapshot().find_provider(None, provider if rest else "", None)
    except LookupError:  # no provider is named, or only a gateway
        return _listing(bare, None, day)
    found = _listing(rest, provider, day) or _listing(bare, provider, day)
    return found or (_listing(bare, None, day) if provider in _RESELLERS else None)


def _listing(model: str, provider: str | None, day: date) -> Listing | None:
    from genai_prices import Usage, calc_price
    from genai_prices.types import PriceCalculation

    noon = datetime.combine(day, time(12), UTC)  # some prices change by the hour

    def priced(*kinds: str) -> PriceCalculation:
        usage = Usage(**dict.fromkeys(kinds, _PROBE))
        return calc_price(usage, model, provider_id=provider, genai_request_timestamp=noon)

    try:
        empty = priced()
    except LookupError:
        return None

    def rate(*kinds: str) -> float:
        """Without any fee per request."""
        return float((priced(*kinds).total_price - empty.total_price) * _MILLION / _PROBE)

    rates = Rates(
        usd_per_million_input=rate("input_tokens"),
        usd_per_million_cached=rate("input_tokens", "cache_read_tokens"),
        usd_per_million_cache_write=rate("input_tokens", "cache_write_tokens"),
        usd_per_million_output=rate("output_tokens"),
    )
    if not (rates.usd_per_million_input or rates.usd_per_million_output):
        return None
    periods = empty.model.prices if isinstance(empty.model.prices, list) else []
    starts = [getattr(period.constraint, "start_date", None) for period in periods]
    return Listing(rates, empty.provider.name, any(start and start <= day for start in starts))


def modelled_joules(model: str, output_tokens: int) -> Range | None:
    """EcoLogits' range for one request that writes this many tokens."""
    if (line := _energy_line(model)) is None:
        return None
    low, high = (a + (b - a) * output_tokens / _MILLION for a, b in zip(*line, strict=True))
    return low, high


@cache
@_host_unchanged()
def _energy_line(model: str) -> tuple[Range, Range] | None:
    """The joules for no tokens and for a million. Between them EcoLogits is linear."""
    from ecologits.model_repository import models
    from ecologits.tracers.utils import llm_impacts
    from ecologits.utils.range_value import RangeValue

    name = model.rpartition("/")[2].lower()
    known = next(
        (x for x in models.list_models() if x.name.rpartition("/")[2].lower() == name), None
    )
    if known is None:
        return None
    ends = []
    for tokens in (0, _MILLION):
        with _ecologits_silent():
            energy = llm_impacts(known.provider.value, known.name, tokens, math.inf).energy
        if energy is None:
            return None
        kwh = energy.value
        low, high = (kwh.min, kwh.max) if isinstance(kwh, RangeValue) else (kwh, kwh)
        ends.append((low * JOULES_PER_KWH, high * JOULES_PER_KWH))
    return ends[0], ends[1]


@contextmanager
def _ecologits_silent() -> Iterator[None]:
    """Our report states its caveats. A logger that the host made first lacks this method."""
    logger = vars(logging.getLogger("ecologits"))
    logger["warning_once"] = lambda *_, **__: None
    try:
        yield
    finally:
        logger.pop("warning_once", None)
