"""Text to a clean tree: limits, grammars in order, repairs and validity."""

import time
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import tree_sitter
from tree_sitter import Node, Tree

from parsimony_core.model.errors import Unmeasured
from parsimony_core.model.settings import Limits
from parsimony_core.syntax.drafts import guarded
from parsimony_core.syntax.repairs import Owned, repaired
from parsimony_core.syntax.rules import Grammar, Invalid, Rules, Span
from parsimony_core.syntax.table import Code, Item, Rule, word

_CHUNK = 4096


class Dialect:
    """One grammar, with the table laid out by its node ids."""

    def __init__(self, grammar: Grammar, table: Mapping[str, Rule]) -> None:
        self._grammar = grammar
        self._table = table

    @cached_property
    def grammar(self) -> tree_sitter.Language:
        if callable(self._grammar):
            return self._grammar()
        from tree_sitter_language_pack import get_language

        return get_language(self._grammar)  # type: ignore[arg-type]

    @cached_property
    def rules(self) -> list[Rule]:
        grammar = self.grammar
        return [
            self._table.get(grammar.node_kind_for_id(kind) or "", _unmapped)
            if grammar.node_kind_is_named(kind)
            else word
            for kind in range(grammar.node_kind_count)
        ]

    def parse(
        self, source: bytes, limits: Limits, deadline: float, old: Tree | None = None
    ) -> Tree:
        """A parser is cheap, and a new one is safe after a cancel and among threads."""
        edited: dict[str, Any] = {"old_tree": old} if old else {}
        try:
            # The binding honours the time limit only when it reads through a function.
            tree = tree_sitter.Parser(self.grammar).parse(
                lambda at, _: source[at : at + _CHUNK],
                **edited,
                progress_callback=lambda *_: time.monotonic() > deadline,
            )
        except ValueError:
            reason = f"parsing took over {limits.parse_seconds:g} s (limits.parse_seconds)"
            raise Unmeasured("timeout", reason) from None
        if tree.root_node.descendant_count > limits.file_nodes:
            reason = f"over {limits.file_nodes:,} syntax nodes (limits.file_nodes)"
            raise Unmeasured("too_large", reason)
        return tree


def node_types(grammar: tree_sitter.Language) -> set[str]:
    """The types that a named node in a clean tree can have."""
    return {
        grammar.node_kind_for_id(kind) or ""
        for kind in range(grammar.node_kind_count)
        if grammar.node_kind_is_named(kind) and grammar.node_kind_is_visible(kind)
    }


def field_names(grammar: tree_sitter.Language) -> set[str]:
    return {grammar.field_name_for_id(field + 1) or "" for field in range(grammar.field_count)}


def _unmapped(node: Node, code: Code) -> Item:
    raise LookupError(f"the table has no rule for the node type {node.type!r}")


class Parsed:
    """A clean tree, and all that lowering it takes."""

    def __init__(self, tree: Tree, dialect: Dialect, code: Code, owned: Owned | None) -> None:
        self.tree = tree
        self.dialect = dialect
        self.code = code
        self.repaired = owned is not None
        self.overrides: dict[int, Rule] = {}
        for (repair, start, end), node in owned or ():
            if repair.rule:
                self.overrides[node.id] = repair.rule
            else:
                hidden = code.source[start:end].decode("utf-8", "surrogateescape")
                code._hidden.setdefault(node.id, []).extend(hidden.split())


class Parser:
    """Parses the files of one language that have one extension."""

    def __init__(self, rules: Rules, extension: str) -> None:
        grammars = rules.grammars
        if isinstance(grammars, Mapping):
            grammars = grammars[extension]
        self.rules = rules
        table = guarded(rules) if rules.draft else rules.table
        self.dialects = [Dialect(grammar, table) for grammar in grammars]
        self.code = partial(Code, layout=frozenset(rules.layout), words=table)

    def prepare(self, source: bytes, limits: Limits) -> bytes:
        """The text as every later step sees it."""
        if len(source) > limits.file_bytes:
            reason = f"{len(source):,} bytes, over {limits.file_bytes:,} (limits.file_bytes)"
            raise Unmeasured("too_large", reason)
        source = source.removeprefix(b"\xef\xbb\xbf")
        if b"\r" in source:
            source = source.replace(b"\r\n", b"\n")
        if source and not source.endswith(b"\n"):
            source += b"\n"
        try:
            return self.rules.prepare(source, limits.nesting) if self.rules.prepare else source
        except Invalid as fault:
            raise _refusal(source, fault) from None

    def parse(self, source: bytes, limits: Limits) -> Parsed:
        """Parse and check a whole prepared file."""
        try:
            parsed = self._clean_tree(source, limits)
            self.validate(parsed, [(0, len(source))])
        except Invalid as fault:
            raise _refusal(source, fault) from None
        return parsed

    def validate(self, parsed: Parsed, spans: Sequence[Span]) -> None:
        if self.rules.validate:
            self.rules.validate(parsed.tree.root_node, parsed.code.source, spans)

    def _clean_tree(self, source: bytes, limits: Limits) -> Parsed:
        deadline = time.monotonic() + limits.parse_seconds
        furthest: list[Node] = []

        def parse(dialect: Dialect, text: bytes) -> Tree:
            """Keeps the tree that fails latest: earlier errors were the grammar's own."""
            tree = dialect.parse(text, limits, deadline)
            if tree.root_node.has_error:
                roots = [*furthest, tree.root_node]
                furthest[:] = [max(roots, key=lambda root: _first_error(root).start_byte)]
            return tree

        for dialect in self.dialects:
            tree = parse(dialect, source)
            if not tree.root_node.has_error:
                return Parsed(tree, dialect, self.code(source), None)
            if mended := repaired(source, self.rules.repairs, partial(parse, dialect)):
                return Parsed(mended[0], dialect, self.code(source), mended[1])
        if self.rules.diagnose:
            self.rules.diagnose(furthest[0], source)
        node = _first_error(furthest[0])
        raise Invalid(
            node.start_byte, f"missing {node.type}" if node.is_missing else "syntax error"
        )


def _first_error(node: Node) -> Node:
    while faulty := next((child for child in node.children if child.has_error), None):
        node = faulty
    return node


def _refusal(source: bytes, fault: Invalid) -> Unmeasured:
    line = source.count(b"\n", 0, min(fault.offset, len(source) - 1)) + 1
    return Unmeasured("parse_error", f"line {line}: {fault.reason}")
