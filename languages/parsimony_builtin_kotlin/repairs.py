"""Valid Kotlin that the grammar rejects or misreads. Most of it is about where a statement ends,
so `prepare` says that outright, and respells what is ambiguous. Lines keep their numbers."""

import re
from dataclasses import dataclass

from parsimony_builtin_kotlin.tokens import Token, tokens_of
from parsimony_core.syntax import Repair

NO_SUPERTYPE = "`by`"
"""Put after `: A by b`, where the grammar would take the class's body for a lambda of `b`."""


def _words(text: str) -> frozenset[bytes]:
    return frozenset(text.encode().split())


_MODIFIERS = _words("""abstract actual annotation companion const crossinline data enum expect
    external final infix inline inner internal lateinit noinline open operator override private
    protected public reified sealed suspend tailrec value vararg""")
_TYPES = _words("class interface object")
_DECLARATIONS = _TYPES | _words("fun val var init constructor typealias")
_HEADERS = _words("if for while when catch")
_WANT_MORE = _HEADERS | _DECLARATIONS | _words("else do try finally throw in is as by")
_START_ANEW = _words("+ - ++ -- [ ( :: in is !in !is")
_CONTINUE = _words("as by catch finally where")
_AFTER_A_NAME = _words(". ?. ?: -> = , ) ] [ { } !! : :: + - * / < > ! & | ; in is !in !is as")
_OPERAND_END = re.compile(rb"""(?s).*(?:[\w`'")\]}?\x80-\xff]|\+\+|--|!!)""").fullmatch
_NAME = re.compile(rb"[A-Za-z_`\x80-\xff]").match


@dataclass(slots=True)
class _Bracket:
    """`head` is the keyword of the latest declaration directly inside, and `since` its index."""

    opening: int
    holds_statements: bool
    holds_members: bool
    head: bytes = b""
    since: int = 0


def prepare(source: bytes, nesting: int) -> bytes:
    tokens = [Token(b"", b";"), *tokens_of(source), Token(b"", b"")]
    texts = [token.text for token in tokens]
    openings: dict[int, int] = {}
    stack = [_Bracket(0, True, True)]
    for at in range(1, len(tokens) - 2):
        before, text, after, inside = *texts[at - 1 : at + 2], stack[-1]
        if text in (b")", b"]") or text[:1] == b"}":
            if len(stack) > 1:
                openings[at] = stack.pop().opening
                _close(tokens, texts, openings[at], at)
        elif tokens[at].starts_line:
            _settle_line_end(tokens, texts, at, inside, openings.get(at - 1, 0))
        if text in (b"(", b"[", b"{") or text.endswith(b"${"):
            is_body = text == b"{" and inside.head in _TYPES
            header = texts[inside.since : at] if is_body else []
            if b"by" in header and b"where" not in header:
                tokens[at - 1].text += b"," + NO_SUPERTYPE.encode()
            stack.append(_Bracket(at, text == b"{", is_body))
            if text == b"{" and inside.head not in (b"val", b"var"):
                inside.head = b""
        elif _is_mere_name(before, text, tokens[at + 1], inside):
            tokens[at].text = b"`%s`" % text
        elif text == b"field" and inside.holds_members and inside.opening and after in b"=:":
            if tokens[at].starts_line and before not in (b"val", b"var", b"=", b"."):
                tokens[at].text = b"val field"  # a property's backing field
        elif text in _DECLARATIONS and before != b"::":
            if text == b"constructor" and inside.head == b"class":
                for token in tokens[inside.since : at + 2]:
                    token.join()
            else:
                inside.head, inside.since = text, at + 1
        elif (text == b"," and after in (b")", b"]", b"->")) or (
            (text, after) == (b";", b"else") and texts[at + 2] not in (b"->", b"if")
        ):
            tokens[at].text = b""
    return b"".join(token.gap + token.text for token in tokens[1:])


def _settle_line_end(
    tokens: list[Token], texts: list[bytes], at: int, inside: _Bracket, opening: int
) -> None:
    """`opening` is that of the bracket which ends the line before, if one does."""
    before, text = texts[at - 1 : at + 1]
    is_keyword = text in _CONTINUE and texts[at + 1] not in _AFTER_A_NAME - {b"{"}
    if text in (b"by", b"where") and texts[at + 1] in (b"(", b"{"):
        is_keyword = False
    if text == b"catch":
        is_keyword = before == b"}" and texts[at + 1] == b"("
    if is_keyword or not inside.holds_statements:
        tokens[at].join()
    elif text in _START_ANEW and _OPERAND_END(before):
        is_header = before == b")" and texts[opening - 1] in _HEADERS
        wants_more = before in _WANT_MORE and texts[at - 2] != b"::"
        is_declared = at - 1 == inside.since and text == b"("
        is_annotated = tokens[at - 1].text == b")]" or (
            texts[at - 2] == b"@" and tokens[at - 2].gap
        )
        if not (is_header or wants_more or is_declared or is_annotated):
            tokens[at - 1].text += b";"


def _is_mere_name(before: bytes, text: bytes, after: Token, inside: _Bracket) -> bool:
    """Whether a word that is a keyword elsewhere is not one here."""
    if text in (b"get", b"set"):
        return not (inside.holds_members or inside.head in (b"val", b"var")) and before != b"@"
    if text == b"else":  # or an `if` in the entry before would take it
        return after.text == b"->"
    if text in _MODIFIERS:
        return after.text in _AFTER_A_NAME or (after.text == b"(" and text != b"suspend")
    return False


def _close(tokens: list[Token], texts: list[bytes], opening: int, at: int) -> None:
    if texts[at] == b"}":
        if not tokens[at].starts_line and texts[at - 1] not in (b"{", b";", b",", b"->"):
            tokens[at - 1].text += b";"
        return
    if texts[at] != b")":
        return
    name = opening - 1
    is_declared = texts[at + 1] in _DECLARATIONS | _MODIFIERS or texts[at + 1] == b"@"
    if texts[name] == b"context" and is_declared and texts[name - 1] not in (b".", b"fun"):
        tokens[name].text = b"@[context<"
        tokens[at].text += b"->Unit>]"
        return
    # Unless it is in square brackets, the grammar may take `@A(b)` for `@A` before `(b)`.
    while name > 2 and texts[name - 1] == b"." and _NAME(texts[name]):
        name -= 2
    mark = name - 3 if name > 3 and texts[name - 1] == b":" else name - 1
    is_label = mark > 1 and not tokens[mark].gap and _NAME(texts[mark - 1])
    if texts[mark] == b"@" and _NAME(texts[name]) and not is_label:
        has_arguments = not (tokens[opening].starts_line or texts[at + 1] == b"->")
        tokens[name].text = b"[" + tokens[name].text
        tokens[at if has_arguments else opening - 1].text += b"]"


_ENTRY = rb"(?m)(?:^|[{;])[ \t]*"

REPAIRS = [
    Repair(rb"\.\.(<)", owner=["range_expression"]),
    # A guard becomes its entry's last condition.
    Repair(
        _ENTRY + rb"(?!else\b)(?:(?!->)[^\n;{])+?\s(if)\b(?=(?:(?!\belse\b)[^;])*?->)",
        lambda _: b", ",
        owner=["when_entry"],
    ),
    Repair(_ENTRY + rb"(else\s+if)\b(?=(?:(?!\belse\b)[^;{])*?->)", owner=["when_entry"]),
]
