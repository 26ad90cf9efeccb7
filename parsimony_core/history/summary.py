"""Figures over many commits, for each language on its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import Any

from parsimony_core.history.shapes import Commit, Group, LanguageSummary, Large, Month, Summary

GROUPINGS: dict[str, Callable[[Commit], str]] = {
    "agent": lambda commit: commit.agent or "(no agent)",
    "author": lambda commit: commit.author,
    "month": lambda commit: commit.date[:7],
    "outcome": lambda commit: commit.outcome,
}
_LARGEST = 5


def summarise(commits: Sequence[Commit], group_by: str | None) -> Summary:
    touching: dict[str, list[Commit]] = defaultdict(list)
    for commit in commits:
        for language, counts in commit.languages.items():
            if counts.status != "out_of_scope":
                touching[language].append(commit)
    statuses = Counter[str](commit.status for commit in commits)
    languages = {name: _summary(name, touching[name], group_by) for name in sorted(touching)}
    return Summary(len(commits), dict(statuses.most_common()), group_by, languages)


def _summary(language: str, commits: Sequence[Commit], group_by: str | None) -> LanguageSummary:
    sizes = [
        Large(commit.commit, commit.subject, counts.net_units, counts.churn)
        for commit in commits
        if (counts := commit.languages[language]).churn and counts.net_units is not None
    ]
    months = _grouped(commits, "month")
    groups = _grouped(commits, group_by) if group_by else {}
    return LanguageSummary(
        **_figures(language, commits),
        largest=sorted(sizes, key=lambda size: -size.churn)[:_LARGEST],
        trend=[Month(month=key, **_figures(language, some)) for key, some in months.items()],
        groups=[Group(group=key, **_figures(language, some)) for key, some in groups.items()],
    )


def _grouped(commits: Sequence[Commit], by: str) -> dict[str, list[Commit]]:
    groups: dict[str, list[Commit]] = defaultdict(list)
    for commit in commits:
        groups[GROUPINGS[by](commit)].append(commit)
    return dict(sorted(groups.items()))


def _figures(language: str, commits: Sequence[Commit]) -> dict[str, Any]:
    def known(field: str) -> list[int]:
        values = (getattr(commit.languages[language], field) for commit in commits)
        return [value for value in values if value is not None]

    nets, churns = known("net_units"), known("churn")
    outcomes = Counter(commit.outcome for commit in commits)
    figures: dict[str, Any] = {
        "commits": len(nets),
        "unmeasured": len(commits) - len(nets),
        "flagged": sum(bool(commit.flag_names(language)) for commit in commits),
        "passed": outcomes["solved"],
        "failed": outcomes["failed"],
    }
    if nets:
        figures["shrinking_share"] = fmean(net < 0 for net in nets)
        figures |= {
            "net_units": sum(nets),
            "median_net": float(median(nets)),
            "mean_net": fmean(nets),
        }
        figures |= {"churn": sum(churns), "median_churn": float(median(churns))}
        figures["mean_churn"] = fmean(churns)
    for field in ("complexity_delta", "cognitive_delta"):
        if values := known(field):
            figures[f"mean_{field}"] = fmean(values)
    return figures
