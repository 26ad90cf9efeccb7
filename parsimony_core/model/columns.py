"""What a plugin adds to a board."""

import msgspec


class Column(msgspec.Struct, frozen=True, kw_only=True):
    """A figure that a plugin adds to every row. Lower is better."""

    name: str
    label: str
    description: str
    front: bool = False
    """Whether to find the front of this figure, size and solve rate."""


class Figure(msgspec.Struct, frozen=True, kw_only=True):
    """One agent's entry in a `Column`. Show `note` wherever the value is shown."""

    value: float
    bounds: tuple[float, float] | None = None
    note: str | None = None
