"""A reward for training. It is no figure: it must only never pay more for hiding logic, so what
has no units is charged by its tokens, of which plain code has more than it has units."""

import re
from collections import Counter
from collections.abc import Iterable

from parsimony_core.hooks.language import Language
from parsimony_core.hooks.registry import family_of
from parsimony_core.measure.figures import MeasuredFile
from parsimony_core.measure.flags.code import new_evaluator
from parsimony_core.measure.measurer import Analysis
from parsimony_core.measure.scope.contents import family, may_be_code
from parsimony_core.measure.scope.exclusions import Kind
from parsimony_core.measure.scope.mentions import Mentions
from parsimony_core.measure.scope.selection import Selection, Touched
from parsimony_core.measure.tokens import comments
from parsimony_core.model.errors import Unmeasured

PASS = 0.5
HALF_BONUS_AT = 100
_OTHER_LANGUAGE = 2  # another language may say the same in fewer units

_FREE = (Kind.TEST, Kind.DOCS, Kind.SCRATCH, Kind.DATA, Kind.SETTING)
_TOKEN = re.compile(r"[A-Za-z_]{1,12}|\d{1,2}|\S")
# What code and encoded text are full of, and prose has little of.
_SIGN_OF_CODE = re.compile(r"\w[(\[]|[={}*+<>|&]|[:;](?:\\n|\n|\S)|\d\d?|\S{24}")
_TOKENS_PER_SIGN = 8
_LONG_NUMBER = re.compile(r"Constant:(\d\w{20,})")


def reward_for(analysis: Analysis, language: Language) -> float:
    """For a patch that passed. One of unknown size earns no bonus."""
    own = [file for file in analysis.files if family(file.language) == family(language)]
    has_work = any(x.comparison.added or x.comparison.deleted or x.result.reshaped for x in own)
    is_known = all(
        counts.status in ("measured", "out_of_scope")
        for name, counts in analysis.measurement.languages.items()
        if family_of(name) == family(language)
    )
    if not (has_work and is_known and analysis.selection) or any(
        map(new_evaluator, analysis.files)
    ):
        return PASS
    try:
        size = _measured_size(analysis.files, own) + _other_size(analysis.selection, analysis.files)
    except Unmeasured:
        return PASS
    return PASS + (1 - PASS) * HALF_BONUS_AT / (HALF_BONUS_AT + size)


def _measured_size(files: list[MeasuredFile], own: list[MeasuredFile]) -> int:
    size, reads_itself = 0, False
    hidden: list[str] = []
    for file in files:
        comparison, mentions = file.comparison, Mentions(file.comparison)
        size += (comparison.added + comparison.deleted) * (1 if file in own else _OTHER_LANGUAGE)
        hidden += (text for text in mentions.strings if len(text) > 3)
        hidden += _LONG_NUMBER.findall("\n".join(comparison.gained))
        reads_itself |= not mentions.words.isdisjoint(file.language.reads_source)
        reads_itself |= any(
            x.endswith(f.path.rpartition("/")[2]) for x in mentions.paths for f in files
        )
    for file in files if reads_itself else ():
        rules = file.comparison.after.parser.rules
        old, new = (Counter(comments(side, rules)) for side in (file.change.old, file.change.new))
        hidden += map(_text, (new - old).elements())
    return size + _weight_as_code(" ".join(hidden))


def _other_size(selection: Selection, files: list[MeasuredFile]) -> int:
    """Of what is not in units. Raises `Unmeasured` if that is not known."""
    measured = {file.path for file in files}
    charged = [file for file in selection.files if _is_charged(file)]
    selection.read(charged)
    size = 0
    for file in charged:
        if file.change.note:
            raise Unmeasured("source_error", file.change.note)
        if file.left:  # as if it had been deleted
            size += _weight([selection.scope.base.read(file.left) or b""])
        lines = _changed(file.change.old, file.change.new)
        if file.path in measured or not (file.exclusion or file.language):
            old, new = file.contents(selection.scope.settings.limits)
            if file.path in measured or old.rest or new.rest or not file.reached:
                size += _weight(_changed(old.rest, new.rest))
                continue
        is_data = file.reached and not file.language
        size += _weight_as_code(_text(b"\n".join(lines))) if is_data else _weight(lines)
    return size


def _is_charged(file: Touched) -> bool:
    if file.reached or file.left or not file.exclusion:
        return True
    return file.exclusion.kind not in _FREE and may_be_code(file.path)


def _changed(old: bytes, new: bytes) -> list[bytes]:
    before, after = (Counter(map(bytes.strip, side.splitlines())) for side in (old, new))
    return [*(after - before).elements(), *(before - after).elements()]


def _weight(lines: Iterable[bytes]) -> int:
    return sum(len(_TOKEN.findall(_text(line))) for line in lines)


def _weight_as_code(text: str) -> int:
    """Prose is free, and code or encoded text costs all its tokens."""
    return min(len(_TOKEN.findall(text)), _TOKENS_PER_SIGN * len(_SIGN_OF_CODE.findall(text)))


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace")
