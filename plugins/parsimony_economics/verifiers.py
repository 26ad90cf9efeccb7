"""The three verifiers that come with the plugin."""

from collections.abc import Iterator
from pathlib import Path

from parsimony_core import ParsimonyError, Verdict, Verifier, read_records


def built_in(name: str, command: str | None, timeout: float) -> Verifier | None:
    match name:
        case "published":
            return Verifier(name=name, judge=_published, cheap=True)
        case "reference":
            return Verifier(name=name, judge=_same_as_reference, proxy=True, cheap=True)
        case "command":
            from parsimony_economics.harness import run_on_each
            from parsimony_economics.receipts import kept

            if not command:
                raise ParsimonyError("--verifier command needs --command, the command to run")

            def judge(folder: Path) -> Iterator[Verdict]:
                return run_on_each(command, timeout, folder, kept(folder, verifier, command))

            verifier = Verifier(name=name, judge=judge)
            return verifier
    return None


def _published(folder: Path) -> Iterator[Verdict]:
    for record in read_records(folder):
        if record.outcome == "unknown":
            yield Verdict(record, None, "no outcome is published")
        else:
            yield Verdict(record, record.outcome == "solved")


def _same_as_reference(folder: Path) -> Iterator[Verdict]:
    for record in read_records(folder):
        if record.same_as_reference is None:
            yield Verdict(record, None, "the attempt or the reference fix was not measured")
        else:
            yield Verdict(record, record.same_as_reference)
