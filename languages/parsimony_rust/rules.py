"""What each node type of Rust counts as."""

import re
from functools import reduce
from itertools import pairwise

from tree_sitter import Node

from parsimony_core import syntax as s
from parsimony_core.syntax import Code, Item, Role, each, element, elements, label, parts, unit

_TEST_ONLY = re.compile(r"#\[cfg\((test|all\(([^()]*,)?test(,.*)?\)),?\)\]")
_ESCAPES = {"\n": "", "0": "\0"}  # a line's end takes the next margin, and `\0` is never octal
_ROLES = dict.fromkeys(("panic", "unreachable", "todo", "unimplemented"), Role.RAISE)


def items(node: Node, code: Code) -> list[Item]:
    """Without test modules, and with imports in an order that no formatter changes."""

    def order(group: list[Node]) -> list[str] | None:
        *attributes, item = group
        if re.match("use_|extern_crate|mod_", item.type) and item.children[-1].type == ";":
            return [*_paths(item, code), *code.words(item), *map(code.spelling, attributes)]
        return None

    groups: list[list[Node]] = [[]]  # each item, after its attributes
    for child in parts(node):
        if child.type == "mod_item" and any(_TEST_ONLY.match(code.spelling(x)) for x in groups[-1]):
            groups[-1] = []
        else:
            groups[-1].append(child)
            groups += [] if child.type == "attribute_item" else [[]]
    return [*s.in_order(filter(None, groups), order)]


def _paths(declaration: Node, code: Code) -> list[str]:
    paths, pending = [], [("", parts(declaration)[-1])]
    while pending:
        prefix, node = pending.pop()
        if node.type.endswith("use_list"):
            path = node.child_by_field_name("path")
            prefix += (code.spelling(path) if path else "") + "::" * (node.type != "use_list")
            pending += [(prefix, child) for child in parts(node) if child != path]
        else:
            pieces = parts(node) if node.type == "use_as_clause" else [node]
            paths.append(re.sub(r"::self\b", "", prefix + "=".join(map(code.spelling, pieces))))
    return sorted(paths)


def use(node: Node, code: Code) -> Item:
    head = label("Import", "", code.words(node))
    return [unit(head, [label("Alias", path)], Role.IMPORT) for path in _paths(node, code)]


def closure(node: Node, code: Code) -> Item:
    """rustfmt puts braces round a body of one expression, or takes them away, as it fits."""
    *head, body = parts(node)
    while body.type == "block" and len(parts(body)) == 1:
        body = parts(body)[0]
    return unit(label("Closure", "", code.words(node)), [*head, body], Role.FUNCTION)


def places(node: Node, code: Code) -> list[Item]:
    """For a list in which it matters where a `_` or a `pub` stands."""
    kept = (x for x in node.children if x.type == "_" or (x.is_named and not x.is_extra))
    return [code.spelling(x) if x.type in ("_", "visibility_modifier") else x for x in kept]


def pattern(node: Node, code: Code) -> Item:
    found = places(node, code)
    return found if node.children[0].type == "|" else unit(f"Pattern {node.type}", found)


def arm(node: Node, code: Code) -> Item:
    *attributes, pattern, value = parts(node)
    role = None if code.spelling(pattern).lstrip("|") == "_" else Role.CASE
    return unit("Case", [*attributes, pattern, s.statements([value])], role)


def macro(node: Node, code: Code) -> Item:
    name = code.spelling(parts(node)[0]).rpartition("::")[2]
    role = Role.ASSERT if re.fullmatch("(debug_)?assert(_.*)?", name) else _ROLES.get(name)
    return unit("Macro", parts(node), role)


def tokens(node: Node, code: Code) -> Item:
    """Counted so that an expression costs about what it does outside a macro."""
    found: list[Item] = []
    if is_repetition := "repetition" in node.type:  # its separator has no node
        found.append(label("Repeat", "".join(code.text(node).rpartition(")")[2].split())))
    for before, token in pairwise(x for x in node.children[is_repetition:-1] if not x.is_extra):
        text = token.children[0].type if "token_" in token.type else code.text(token)
        is_call = text == "(" and before.is_named and code.source[before.end_byte - 1] != ord("}")
        if text == "[" or is_call:
            found += [f"Group {text}", token]
        elif before.type in (".", "::") and token.type == "identifier":
            found.append(s.at(token.start_byte, label("Member", text, [before.type])))
        elif token.is_named and text != "mut":
            found.append(token)
        elif text not in (*",;).'", "::") or (text == ";" and node.children[0].type == "["):
            found.append(s.at(token.start_byte, [*text] if text == ">>" else text))
    return found


def attribute(node: Node, code: Code) -> Item:
    """rustfmt merges `derive` lists, so only the traits in one count."""
    path, *rest = parts(parts(node)[0])
    name = code.spelling(path)
    return rest if name == "derive" else unit(label("Attribute", name, code.words(node)), rest)


def number(text: str) -> object:
    digits = re.split("[iu]" if text.startswith("0x") else "[iuf]", text)[0]
    return s.number(text) if digits == text else (s.number(digits), text[len(digits) :])


def string(text: str) -> object:
    prefix, body = re.split("(?=[\"'#])", text, maxsplit=1)
    value, kind = body.strip("#")[1:-1], prefix.replace("r", "") + "char" * (body[0] == "'")
    if "r" not in prefix:
        value = s.unescape(re.sub(r"\\(\n\s*|.)", lambda x: _ESCAPES.get(x[1][0], x[0]), value))
    return (value, kind) if kind else value


TABLE: dict[str, s.Rule] = {
    "source_file": items, "use_declaration": use, "closure_expression": closure, "match_arm": arm,
    "macro_invocation": macro, "attribute": s.nothing, "binary_expression": s.operation("Binary"),
    "let_chain": lambda node, code: reduce(
        lambda left, right: unit("Binary &&", [left, right], Role.BOOLEAN), places(node, code)),
    "array_expression": lambda node, code: unit(
        "Array repeated" if node.child_by_field_name("length") else "Array", parts(node)),
    "extern_modifier": lambda node, code: label("Extern", code.spelling(node)[7:-1] or "C"),
    "if_expression": element("If", Role.BRANCH, otherwise="alternative"),
    "match_expression": element("Match", Role.SWITCH), "impl_item": element("Impl", Role.CLASS),
    "return_expression": element("Return", Role.RETURN), "function_modifiers": s.modifiers,
    "extern_crate_declaration": element("ExternCrate", Role.IMPORT), "boolean_literal": s.literal(),
    "parameter": element("Parameter", named="pattern"),
    **each(lambda node, code: s.statements(items(node, code)), "block declaration_list"),
    **each(attribute, "attribute_item inner_attribute_item"),
    **each(places, "match_pattern closure_parameters parameters ordered_field_declaration_list"),
    **each(pattern, "or_pattern slice_pattern tuple_pattern tuple_struct_pattern"),
    **each(tokens, "token_tree token_tree_pattern token_repetition token_repetition_pattern"),
    **each(s.affix("Range"), "range_expression range_pattern"),
    **each(s.jump("label"), "break_expression continue_expression"),
    **each(s.literal(number), "integer_literal float_literal"),
    **each(s.literal(string), "string_literal raw_string_literal char_literal"),
    **each(s.member, "field_expression scoped_identifier scoped_type_identifier"),
    **each(s.word, "visibility_modifier mutable_specifier fragment_specifier"),
    **each(s.name, """identifier type_identifier field_identifier shorthand_field_identifier self
        super crate primitive_type metavariable lifetime label"""),
    **each(s.block, "enum_variant_list field_declaration_list"),
    **each(s.through, """arguments bracketed_type else_clause expression_statement
        field_initializer field_initializer_list lifetime_parameter match_block
        parenthesized_expression shorthand_field_initializer trait_bounds type_arguments
        type_parameters where_clause"""),
    **each(s.nothing, """line_comment block_comment doc_comment inner_doc_comment_marker shebang
        outer_doc_comment_marker empty_statement string_content escape_sequence scoped_use_list
        use_list use_as_clause use_wildcard"""),
    **elements("for_expression while_expression loop_expression", Role.LOOP),
    **elements("function_item function_signature_item", Role.FUNCTION, named="name"),
    **elements("struct_item enum_item union_item trait_item mod_item", Role.CLASS, named="name"),
    **elements("""associated_type const_parameter enum_variant field_declaration macro_definition
        token_binding_pattern type_item type_parameter type_binding""", named="name"),
    **elements("""abstract_type array_type assignment_expression async_block await_expression
        base_field_initializer bounded_type call_expression captured_pattern const_block const_item
        compound_assignment_expr dynamic_type field_pattern for_lifetimes foreign_mod_item gen_block
        function_type generic_function generic_pattern generic_type generic_type_with_turbofish
        higher_ranked_trait_bound index_expression let_condition let_declaration macro_rule
        mut_pattern negative_literal never_type pointer_type qualified_type ref_pattern static_item
        reference_expression reference_pattern reference_type remaining_field_pattern try_block
        removed_trait_bound self_parameter struct_expression struct_pattern try_expression
        tuple_expression tuple_type type_cast_expression unary_expression unit_expression unit_type
        unsafe_block use_bounds variadic_parameter where_predicate yield_expression"""),
}  # fmt: skip

RULES = s.Rules(
    grammars=["rust"],
    table=TABLE,
    calibration=("fn run() { start(); }", "fn run() { start(); if x.count(y) > 0 { foo(a, b); } }"),
    layout={*"()[]{},;:.", "else", "->"},
    repairs=[
        s.Repair(rb"\b(try(?=!)|str(?=!)|raw\b(?!\s+(?:const|mut)\b))", s.underscores),
        s.Repair(rb"(~|\$(?!\s*[\w(]))", lambda _: b"@"),  # tokens that only a macro can take
        s.Repair(rb"\b(safe|unsafe(?= static)) ", owner=["function_signature_item", "static_item"]),
        s.Repair(rb"(#\[[^\]\n]*\])", owner=["field_pattern"]),
        s.Repair(rb"\bstruct\s[^;{(]*\bwhere\b[^;{]*(;\n)", lambda _: b"{}"),
    ],
)
