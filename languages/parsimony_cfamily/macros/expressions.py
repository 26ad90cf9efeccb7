"""Macros in expressions: arguments that are not values, and macros beside another operand."""

import re
from itertools import pairwise

from parsimony_cfamily.carriers import EMPTY
from parsimony_cfamily.macros import declarations, statements
from parsimony_cfamily.macros.keywords import read
from parsimony_cfamily.macros.words import (
    CAPITALS,
    FLOW,
    KEYWORDS,
    PREFIXES,
    QUALIFIERS,
    SPECIFIERS,
    STARS,
    TAGS,
    TYPES,
    Scope,
    is_literal,
    is_macro,
    is_name,
    is_string,
    is_word,
    plainness,
)
from parsimony_cfamily.tokens import CLOSERS, OPENERS, Tokens, opened

LESS_THAN = f"<=/*{EMPTY}*/"
"""Stands for `<` where the grammar would take `a < b || c > -d` for a template."""

_UNARY = ("-", "+", "*", "&", "&&", "!", "~", "++", "--", "::")
_LONGEST_TEMPLATE = 400  # in tokens, to keep the search for its end from going quadratic
_SIMPLE = re.compile(r"\((?:\s*+[a-z\d]\w*+(?:(?:->|\.)\w++)*+\s*+(?:,(?!\s*\))|(?=\))))*+\)")
_VARIABLE = re.compile(r"\(\s*(?!\w*_t\b|u?int\d*\b|[ius]\d+\b)[a-z_][a-z\d_]*\s*\)")


def expression(t: Tokens, i: int, stops: tuple[str, ...] = (";",), listed: bool = False) -> int:
    """Rewrites up to a stop, and gives its place. Only in a list, where no semicolon can be
    missing, may a macro stand beside any operand; elsewhere only beside a string."""
    previous: int | None = None  # where the operand that ends here starts
    while (word := t[i]) and word not in stops:
        start, is_operand = i, True
        if word[0] == "[" and previous is None and (end := _lambda(t, i)):
            i = end
        elif word.startswith(OPENERS):
            t[i] = _group(t, i, follows_operand=previous is not None)
            i += 1
            if word[0] == "(" and previous is None:  # perhaps a cast, so no operand
                continue
            start = i - 1 if previous is None else previous
            previous = None
        elif listed and t[i - 1] in ("", ",") and (end := _macro_before_entry(t, i)):
            t.remove_as_comment(i, end)
            continue
        elif is_name(word) or (word in TYPES and t[i + 1].startswith(("(", "{"))):
            i = _operand(t, i)
        elif word == "typename" and is_name(t[i + 1]):
            t.remove_as_comment(i, i + 1)
            continue
        else:
            is_operand, i = is_literal(word), _operator(t, i)
        if is_operand and previous is not None:
            start = _beside(t, previous, start, i, listed)
        previous = start if is_operand else None
    return i


def _macro_before_entry(t: Tokens, i: int) -> int | None:
    """As in `{ {1, 2}, MORE_ROWS {3, 4} }`."""
    end = i + 1 + t[i + 1].startswith("(")
    is_entries = t[end].startswith("{") and len(t[i]) > 1 and is_name(t[i])
    return end if is_entries and plainness(t[i]) == CAPITALS else None


def _operand(t: Tokens, i: int) -> int:
    if t[i] in TYPES:
        t.carry(i, i + 1)
    last = merge_name(t, i, in_expression=True)
    if not t[i + 1].startswith("("):
        return i + 1
    t[i + 1] = arguments(t[i + 1], is_macro(last))
    return i + 2


def _operator(t: Tokens, i: int) -> int:
    if t[i] == "throw" and t[i - 1] in ("?", ":"):
        t.remove_as_comment(i, i + 1)
        return i
    if t[i] in ("-", "+") and not t.gaps[i + 1]:  # or the grammar's reading depends on the space
        t.gaps[i + 1] = " "
    if t[i] == "sizeof" and t[i + 1].startswith("(") and t[i + 2] in _UNARY:
        t.merge(i, i + 2, f"({t.text(i, i + 2)})")  # or it takes `(int) + 1` for a cast
        return i
    if is_string(t[i]) and re.fullmatch(r"_[a-z]\w*", t[i + 1]):  # a suffix, set off by a formatter
        t.merge(i, i + 2, t[i] + t[i + 1] + "\n" * t.gaps[i + 1].count("\n"))
    if t[i] == "<" and is_name(t[i - 1].rpartition(":")[2]) and closing_angle(t, i):
        t[i] = LESS_THAN
    if t[i] == "delete" and t[i + 1].startswith("["):
        return i + 2
    if t[i] == "=" and not t[i + 1] and "/*" in t.gaps[i + 1]:  # the value is an `#include`
        t.put_before(i + 1, EMPTY)
    if t[i] == "new" and is_word(t[i + 1]):
        end = i + 1
        while is_word(t[end]) and not starts_value(t, end):
            merge_name(t, end)
            end += 1
        if t[end] == "*" or t[i + 1] in QUALIFIERS:
            while t[end] == "*":
                end += 1
            t.carry(i + 1, end)
    if t[i] == "requires":  # its braces hold requirements, which the grammar reads as they are
        return (
            i + 1 + t[i + 1].startswith("(") + t[i + 1 + t[i + 1].startswith("(")].startswith("{")
        )
    return i + 1


def starts_value(t: Tokens, i: int) -> bool:
    return t[i] in FLOW or t[i] in PREFIXES


def _beside(t: Tokens, first: int, second: int, end: int, listed: bool) -> int:
    """Of two operands with nothing between them, hides the macro. Gives the other's start."""
    left, right = t[first], t[second]
    if is_string(left) and is_string(right):
        return second
    if listed or is_string(left) or is_string(right):
        between_strings = is_string(left) and is_string(t[end]) and is_name(right)
        if is_macro(right) or between_strings or (is_string(left) and _has_capitals(right)):
            t.hide(second, end)
            return first
        if is_macro(left) or (is_string(right) and _has_capitals(left)):
            t.hide(first, second)
    return second


def _has_capitals(token: str) -> bool:
    """As `PRIu64` has."""
    return is_name(token) and re.search("[A-Z]{2}", token) is not None


def _group(t: Tokens, i: int, follows_operand: bool) -> str:
    group = t[i]
    if group[0] != "(":
        return listing(group)
    if follows_operand:
        return arguments(group, of_macro=False)
    is_variable = _VARIABLE.fullmatch(group) and group[1:-1].strip() not in KEYWORDS
    if is_variable and t[i + 1] in ("-", "+", "*", "&", "&&") and t[i - 1] != "sizeof":
        return f"({EMPTY},{group[1:]}"  # the grammar would take `(a) - b` for a cast
    opening, inside, closing = opened(group)
    inner = read(inside)
    if inner[0].startswith("{") and not inner[1]:
        inner[0] = statements.block(inner[0])
    elif _is_type(inner, 0, inner.index("")):
        return declarations.parameters(group)
    else:
        expression(inner, 0, (), listed=True)
    return opening + str(inner) + closing


def listing(group: str) -> str:
    """The braces of an initializer, or square brackets."""
    opening, inside, closing = opened(group)
    t = read(inside)
    expression(t, 0, (), listed=True)
    return opening + str(t) + closing


def enumerators(group: str) -> str:
    """A macro with arguments may stand for some of them, with or without a comma after it."""
    opening, inside, closing = opened(group)
    t, i = read(inside), 0
    while t[i]:
        if is_name(t[i]) and t[i + 1].startswith("("):
            t.remove_as_comment(i, i + 2)
            if t[i] == ",":
                t[i], i = "", i + 1
        else:
            i = expression(t, i, (",",), listed=True)
            i += bool(t[i])
    return opening + str(t) + closing


def _lambda(t: Tokens, start: int) -> int | None:
    i = start + 1
    if t[i] == "<" and (end := closing_angle(t, i)):
        i = end + 1
    has_parameters = t[i].startswith("(")
    if not (has_parameters or t[i].startswith("{") or t[i] in ("mutable", "->") or is_macro(t[i])):
        return None
    if has_parameters:
        t[i] = declarations.parameters(t[i])
    elif t[i] in ("mutable", "->"):
        t.put_before(i, "()")
    i = declarations.after_declarator(t, i + has_parameters)
    if not t[i].startswith("{"):
        return i
    t[start], t[i] = listing(t[start]), statements.block(t[i])
    return i + 1


def arguments(group: str, of_macro: bool) -> str:
    """Any call may take a type. What else is no value, only a macro may take."""
    if _SIMPLE.fullmatch(group) and KEYWORDS.isdisjoint(re.findall(r"\w+", group)):
        return group
    opening, inside, closing = opened(group)
    t, start = read(inside), 0
    while t[start] or (start and t[start - 1] == ","):
        end = argument_end(t, start)
        if start == end:
            t.put_before(start, EMPTY if of_macro else "")
        elif _is_type(t, start, end) or not _is_value(t, start, end, of_macro):
            t.carry(start, end)
            end = start + 1
        else:
            end = expression(t, start, (",",), listed=True)
        if not t[end]:
            break
        start = end + 1
    return opening + str(t) + closing


def argument_end(t: Tokens, i: int) -> int:
    while t[i] and t[i] != ",":
        if t[i] == "<" and is_name(t[i - 1]):
            i = closing_angle(t, i, in_expression=True) or i
        i += 1
    return i


def _is_type(t: Tokens, start: int, end: int) -> bool:
    first, following = t[start], t[start + 1]
    if first in TYPES:  # but `int(x)` and `int{x}` are values
        return not following.startswith(("(", "{")) or following[1:].lstrip().startswith("*")
    if first in TAGS or first in QUALIFIERS:
        return is_word(following)
    if first == "typename":
        return not t[end - 1].endswith((")", "}"))
    is_pointer = t[end - 1] in ("*", "&", "&&") or t[end - 1] in QUALIFIERS
    return (is_name(first) or first == "::") and is_pointer and _only_words(t, start, end)


def _only_words(t: Tokens, start: int, end: int) -> bool:
    """Whether, outside templates, these are names and then stars: `a + b *` is a slip."""
    while start < end:
        if t[start] == "<":
            start = closing_angle(t, start) or end
        elif not (is_word(t[start]) or t[start] in STARS or t[start].startswith(("::", "("))):
            return False
        start += 1
    return True


def _is_value(t: Tokens, start: int, end: int, of_macro: bool) -> bool:
    tokens = t[start:end]
    first, last = tokens[0], tokens[-1]
    if first in ("<", ">", "<=", ">=", "==", "!=") and len(tokens) == 1:
        return False
    if first.startswith("{") and ";" in Tokens(opened(first)[1]):
        return False
    if first in FLOW or last == ";":
        return False
    if not of_macro:
        return True
    if ";" in tokens or (":" in tokens and "?" not in tokens) or first in FLOW | SPECIFIERS:
        return False
    if len(tokens) == 1 and (first in KEYWORDS or first == "..."):
        return False
    if len(tokens) == 1 and first.startswith("("):  # a list in brackets, as of parameters
        inner = Tokens(opened(first)[1])
        return (
            bool(inner[0])
            and _is_value(inner, 0, inner.index(""), True)
            and not (_is_type(inner, 0, inner.index("")))
        )
    starts = is_word(first) or is_literal(first) or first.startswith(OPENERS) or first in _UNARY
    ends = is_word(last) or is_literal(last) or last.endswith((*CLOSERS, "++", "--", ">", "..."))
    beside = any(is_name(a) and is_name(b) for a, b in pairwise(tokens))
    odd_number = re.match(r"\d+[g-kmoqrstv-wyz_]|\d*\.\d*\.", first)
    return (
        starts
        and ends
        and not beside
        and not odd_number
        and not (len(tokens) == 1 and first in (*_UNARY, ">"))
    )


def merge_name(t: Tokens, start: int, in_expression: bool = False) -> str:
    """Makes one token of `a::b<c>::d`, and gives its last word."""
    i, last = start + (t[start] == "::"), ""
    while True:
        i += t[i] in ("~", "template") and is_word(t[i + 1])
        if not is_word(t[i]):
            break
        last, i = t[i], i + 1
        if t[i] == "<" and (end := closing_angle(t, i, in_expression)):
            t.merge(i, end + 1, _template_arguments(t.text(i, end + 1)))
            i += 1
        if t[i] != "::":
            break
        i += 1
    if i > start + 1:
        t.merge(start, i, t.text(start, i))
    return last


def _template_arguments(text: str) -> str:
    t, start = read(text[1:-1]), 0
    while t[start]:
        end = argument_end(t, start)
        is_function = t[end - 1].startswith("(") and declarations.are_parameters(t[end - 1])
        if (">", "::") in pairwise(t[start:end]) or not {"<=", ">="}.isdisjoint(t[start:end]):
            t.carry(start, end)  # the grammar often loses its way among these angles
            end = start + 1
        elif (
            _is_type(t, start, end)
            or t[start] == "typename"
            or (is_function and t[end - 1] != "()")
        ):
            end = declarations.declaration(t, start, Scope.PARAMETERS)
        else:
            end = expression(t, start, (",",))
        start = max(start, end) + 1 if t[end] else end
    return f"<{t}>"


def closing_angle(t: Tokens, start: int, in_expression: bool = False) -> int | None:
    """Where the template arguments that open here end, if that is what they are."""
    depth = 0
    for i in range(start, start + _LONGEST_TEMPLATE):
        word = t[i]
        if word in ("", ";"):
            break
        if word == "<" and (i == start or is_word(t[i - 1])):
            depth += 1
        elif word == ">" and (depth := depth - 1) == 0:
            return None if in_expression and _compares(t, start, i) else i
    return None


def _compares(t: Tokens, less: int, greater: int) -> bool:
    """Whether, in an expression, this `<` and this `>` are operators."""
    following = t[greater + 1]
    if is_name(following) or is_literal(following) or following + t.gaps[greater + 1] == ">":
        return True
    if following in ("::", "()", "", ",", ";") or following.startswith("{"):
        return False
    pairs = pairwise(t[less + 1 : greater + 1])
    return any(a in ("&&", "||", "?") and b not in (">", ",", "...") for a, b in pairs)
