"""What each node type of the Go grammar is."""

from tree_sitter import Node

from parsimony_core.syntax import (
    Code,
    Item,
    Role,
    Rule,
    Rules,
    block,
    nothing,
    parts,
    through,
    unit,
)
from parsimony_go import declarations, expressions, flow, literals
from parsimony_go.expressions import bare, tupled
from parsimony_go.repairs import REPAIRS, prepare


def _plain(kind: str, role: Role | None = None) -> Rule:
    return lambda node, code: unit(kind, node.named_children, role)


def _values(node: Node, code: Code) -> Item:
    return node.named_children if node.named_child_count == 1 else tupled(parts(node))


def _keyed(node: Node, code: Code) -> Item:
    """A pair has no unit, so the key's label tells `{a: b}` from `{a, b}`."""
    key, value = parts(node)
    key = bare(key)
    item = TABLE[key.type](key, code)
    first, *rest = item if isinstance(item, list) else [item]
    if isinstance(first, tuple):
        return [unit(first[0] + " key", first[2], first[1]), *rest, value]
    return [f"{first} key", *rest, value]


TABLE: dict[str, Rule] = {
    # Declarations
    "source_file": declarations.source_file,
    "package_clause": declarations.package,
    "import_declaration": through,
    "import_spec_list": through,
    "import_spec": declarations.import_spec,
    "const_declaration": through,
    "const_spec": declarations.variables("const"),
    "var_declaration": through,
    "var_spec_list": through,
    "var_spec": declarations.variables("var"),
    "type_declaration": through,
    "type_spec": declarations.named_type,
    "type_alias": declarations.named_type,
    "function_declaration": declarations.function("Function"),
    "method_declaration": declarations.function("Function"),
    "func_literal": declarations.function("Lambda"),
    "method_elem": declarations.function("Signature", None),
    "parameter_list": through,
    "parameter_declaration": declarations.parameter("arg"),
    "variadic_parameter_declaration": declarations.parameter("arg", ["..."]),
    "type_parameter_list": through,
    "type_parameter_declaration": declarations.parameter("TypeVar"),
    "field_declaration_list": through,
    "field_declaration": declarations.struct_field,
    # Statements
    "block": block,
    "statement_list": through,
    "expression_statement": through,
    "empty_statement": nothing,
    "assignment_statement": flow.assignment,
    "short_var_declaration": _plain("Assign :="),
    "inc_statement": _plain("Update ++"),
    "dec_statement": _plain("Update --"),
    "send_statement": _plain("Send"),
    "receive_statement": flow.receive,
    "return_statement": _plain("Return", Role.RETURN),
    "go_statement": _plain("Go"),
    "defer_statement": _plain("Defer"),
    "if_statement": flow.branch,
    "for_statement": flow.loop,
    "for_clause": through,
    "range_clause": through,
    "expression_switch_statement": flow.switch,
    "type_switch_statement": _plain("Switch type", Role.SWITCH),
    "select_statement": _plain("Select", Role.SWITCH),
    "expression_case": flow.case,
    "type_case": flow.case,
    "communication_case": flow.case,
    "default_case": flow.case,
    "fallthrough_statement": _plain("Fallthrough"),
    "break_statement": flow.jump("Break"),
    "continue_statement": flow.jump("Continue"),
    "goto_statement": flow.jump("Goto"),
    "labeled_statement": flow.labelled,
    # Expressions
    "expression_list": _values,
    "parenthesized_expression": through,
    "unary_expression": expressions.unary,
    "binary_expression": expressions.binary,
    "selector_expression": expressions.selector,
    "index_expression": _plain("Subscript"),
    "slice_expression": expressions.slicing,
    "call_expression": expressions.call,
    "argument_list": through,
    "variadic_argument": _plain("Starred"),
    "type_assertion_expression": _plain("TypeAssertion"),
    "type_conversion_expression": expressions.conversion,
    "type_instantiation_expression": expressions.instantiation,
    "composite_literal": expressions.composite,
    "literal_value": _plain("Composite"),
    "literal_element": through,
    "keyed_element": _keyed,
    # Types
    "parenthesized_type": through,
    "qualified_type": expressions.selector,
    "generic_type": _plain("Subscript"),
    "type_arguments": _values,
    "pointer_type": expressions.unary,
    "negated_type": expressions.unary,
    "type_elem": expressions.union,
    "type_constraint": expressions.union,
    "array_type": _plain("ArrayType"),
    "implicit_length_array_type": _plain("ArrayType ..."),
    "slice_type": _plain("SliceType"),
    "map_type": _plain("MapType"),
    "channel_type": expressions.channel,
    "function_type": declarations.function("FunctionType", None),
    "struct_type": declarations.unnamed_type,
    "interface_type": declarations.unnamed_type,
    # Names and literals
    "identifier": expressions.identifier,
    "type_identifier": expressions.identifier,
    "field_identifier": expressions.identifier,
    "package_identifier": expressions.identifier,
    "nil": expressions.identifier,
    "true": expressions.identifier,
    "false": expressions.identifier,
    "iota": expressions.identifier,
    "int_literal": literals.number,
    "float_literal": literals.number,
    "imaginary_literal": literals.number,
    "rune_literal": literals.rune,
    "interpreted_string_literal": literals.string,
    "raw_string_literal": literals.string,
    "comment": nothing,
    # Read by their parent's rule
    "blank_identifier": nothing,
    "dot": nothing,
    "label_name": nothing,
    "escape_sequence": nothing,
    "interpreted_string_literal_content": nothing,
    "raw_string_literal_content": nothing,
}

RULES = Rules(
    grammars=["go"],
    table=TABLE,
    calibration=(
        "package p\nfunc run() { start() }",
        "package p\nfunc run() { start(); if x.count(y) > 0 { foo(a, b) } }",
    ),
    repairs=REPAIRS,
    prepare=prepare,
)
