"""What `history` gives."""

import msgspec

from parsimony_core.model.benchmark import Outcome
from parsimony_core.model.measurement import Measurement


class Commit(Measurement, kw_only=True):
    """A commit against its parent. `date` is the author's, in ISO 8601."""

    commit: str
    author: str
    email: str
    date: str
    subject: str
    agent: str | None
    outcome: Outcome

    def flag_names(self, language: str) -> list[str]:
        paths = {file.path for file in self.files if file.language in (language, None)}
        return sorted({flag.name for flag in self.flags if flag.path in paths})


class Figures(msgspec.Struct, kw_only=True):
    """Over the measured commits in one language. `unmeasured` ones are in none of the figures."""

    commits: int
    unmeasured: int
    flagged: int
    passed: int
    failed: int
    net_units: int | None = None
    churn: int | None = None
    median_net: float | None = None
    mean_net: float | None = None
    median_churn: float | None = None
    mean_churn: float | None = None
    shrinking_share: float | None = None
    mean_complexity_delta: float | None = None
    mean_cognitive_delta: float | None = None


class Difference(msgspec.Struct):
    """Agents less the rest, with a 95% interval where both sides have enough commits."""

    difference: float | None
    interval: tuple[float, float] | None


class Contrast(msgspec.Struct, kw_only=True):
    """The commits that credit any agent, against those that credit none."""

    agents: Figures
    rest: Figures
    median_net: Difference
    median_churn: Difference
    mean_net: Difference


class Month(Figures, kw_only=True):
    month: str
    agents_vs_rest: Contrast | None = None


class Group(Figures, kw_only=True):
    """`group` is the `keys`, joined."""

    group: str
    keys: list[str] = []


class Large(msgspec.Struct):
    commit: str
    subject: str
    net_units: int
    churn: int


class LanguageSummary(Figures, kw_only=True):
    """`largest` is by churn, and `trend` by month, oldest first."""

    largest: list[Large]
    trend: list[Month]
    groups: list[Group]
    agents_vs_rest: Contrast | None = None


class Summary(msgspec.Struct):
    """`statuses` counts every commit once. Uncounted lines belong to no language."""

    commits: int
    statuses: dict[str, int]
    group_by: str | None
    languages: dict[str, LanguageSummary]
    uncounted_lines: int | None = None
    uncounted_commits: int | None = None
    uncounted_by_month: dict[str, int] | None = None


class History(msgspec.Struct):
    commits: list[Commit]
    summary: Summary
