"""List prices from genai-prices and energy from EcoLogits. Both hold their data, so neither
needs a network, and each is slow to import."""

import logging
import math
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache

from parsimony_economics.prices import JOULES_PER_KWH, Range, Rates

_PROBE = 1000  # tokens; below every long-context threshold
_MILLION = 1_000_000


@cache
def list_rates(model: str) -> Rates | None:
    """Today's base rates. Long-context rates apply to one request, so pricing an attempt's summed
    tokens as one would overcharge."""
    provider, _, rest = model.partition("/")
    named = _provider_rates(rest, provider) if rest else None
    return named or _provider_rates(model.rpartition("/")[2], None)


def _provider_rates(model: str, provider: str | None) -> Rates | None:
    from genai_prices import Usage, calc_price

    noon = datetime.now(UTC).replace(hour=12, minute=0)  # some prices change by the hour

    def price(*kinds: str) -> Decimal:
        usage = Usage(**dict.fromkeys(kinds, _PROBE))
        return calc_price(
            usage, model, provider_id=provider, genai_request_timestamp=noon
        ).total_price

    def rate(*kinds: str) -> float:
        return float((price(*kinds) - price()) * _MILLION / _PROBE)  # without any fee per request

    try:
        rates = Rates(
            usd_per_million_input=rate("input_tokens"),
            usd_per_million_cached=rate("input_tokens", "cache_read_tokens"),
            usd_per_million_cache_write=rate("input_tokens", "cache_write_tokens"),
            usd_per_million_output=rate("output_tokens"),
        )
    except LookupError:
        return None
    return rates if rates.usd_per_million_input or rates.usd_per_million_output else None


def modelled_joules(model: str, output_tokens: int) -> Range | None:
    """EcoLogits' range for one request that writes this many tokens."""
    if (line := _energy_line(model)) is None:
        return None
    low, high = (a + (b - a) * output_tokens / _MILLION for a, b in zip(*line, strict=True))
    return low, high


@cache
def _energy_line(model: str) -> tuple[Range, Range] | None:
    """The joules for no tokens and for a million. Between them EcoLogits is linear."""
    from ecologits.model_repository import models
    from ecologits.tracers.utils import llm_impacts
    from ecologits.utils.range_value import RangeValue

    logging.getLogger("ecologits").setLevel(logging.ERROR)  # the report states the caveats
    name = model.rpartition("/")[2].lower()
    known = next(
        (x for x in models.list_models() if x.name.rpartition("/")[2].lower() == name), None
    )
    if known is None:
        return None
    ends = []
    for tokens in (0, _MILLION):
        if (
            energy := llm_impacts(known.provider.value, known.name, tokens, math.inf).energy
        ) is None:
            return None
        kwh = energy.value
        low, high = (kwh.min, kwh.max) if isinstance(kwh, RangeValue) else (kwh, kwh)
        ends.append((low * JOULES_PER_KWH, high * JOULES_PER_KWH))
    return ends[0], ends[1]
