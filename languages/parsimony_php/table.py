"""What each node type of the PHP grammar is."""

import re

from tree_sitter import Node

from parsimony_core.syntax import (
    Code,
    Item,
    Role,
    Rule,
    Rules,
    block,
    constant,
    element,
    name,
    nothing,
    parts,
    through,
    unit,
    word,
)
from parsimony_php import declarations, expressions, flow, literals, names
from parsimony_php.nodes import bare
from parsimony_php.repairs import REPAIRS, prepare

_INTEGER_TEXT = re.compile(r"(?<=^Constant:)'(0|[1-9][0-9]{0,17})'$")


def _plain(kind: str, role: Role | None = None) -> Rule:
    return lambda node, code: unit(kind, node.named_children, role)


def _marked(node: Node, code: Code, mark: str) -> Item:
    """An expression with a word added to its label, for syntax that has no unit of its own."""
    node = bare(node)
    item = TABLE[node.type](node, code)
    if isinstance(item, tuple):
        return unit(f"{item[0]} {mark}", item[2], item[1])
    # The keys '1' and 1 are the same.
    return _INTEGER_TEXT.sub(r"\1", str(item)) + " " + mark


def _reference(node: Node, code: Code) -> Item:
    return _marked(parts(node)[0], code, "&")


def _entry(node: Node, code: Code) -> Item:
    *key, value = parts(node)
    return [_marked(key[0], code, "key"), value] if key else value


def _destructuring(node: Node, code: Code) -> Item:
    """Each place that `[, $b]` skips costs what `_` does in Python or Go."""
    items: list[Item] = []
    skipped, filled = 0, False
    for child in node.children:
        if child.type == ",":
            skipped, filled = skipped + (not filled), False
        elif child.type == "=>" and isinstance(key := items[-1], Node):
            items[-1] = _marked(key, code, "key")
        elif child.is_named and not child.is_extra:
            items += [*["Skip"] * skipped, child]
            skipped, filled = 0, True
    return unit("List", items)


TABLE: dict[str, Rule] = {
    # The file
    "program": declarations.program,
    "php_tag": flow.tag,
    "php_end_tag": nothing,
    "text_interpolation": through,
    "text": literals.html,
    "comment": nothing,
    "declare_statement": declarations.declare,
    "namespace_definition": declarations.namespace,
    "namespace_use_declaration": declarations.use,
    # Classes
    "class_declaration": declarations.holder("Class"),
    "anonymous_class": declarations.holder("Class"),
    "interface_declaration": declarations.holder("Interface"),
    "trait_declaration": declarations.holder("Trait"),
    "enum_declaration": declarations.holder("Enum"),
    "base_clause": through,
    "class_interface_clause": declarations.interfaces,
    "declaration_list": block,
    "enum_declaration_list": block,
    "enum_case": declarations.enum_case,
    "const_declaration": declarations.variables,
    "property_declaration": declarations.variables,
    "property_hook_list": block,
    "property_hook": declarations.function("Hook"),
    "use_declaration": declarations.traits,
    "use_list": block,
    "use_as_clause": element("UseAs"),
    "use_instead_of_clause": declarations.precedence,
    "attribute_list": through,
    "attribute_group": through,
    "attribute": declarations.attribute,
    "abstract_modifier": word,
    "final_modifier": word,
    "readonly_modifier": word,
    "reference_modifier": word,
    "static_modifier": word,
    "var_modifier": word,
    "visibility_modifier": word,
    # Functions
    "function_definition": declarations.function("Function"),
    "method_declaration": declarations.function("Function"),
    "anonymous_function": declarations.function("Closure"),
    "arrow_function": declarations.function("Lambda"),
    "anonymous_function_use_clause": declarations.captures,
    "formal_parameters": through,
    "simple_parameter": declarations.parameter,
    "variadic_parameter": declarations.parameter,
    "property_promotion_parameter": declarations.parameter,
    "function_static_declaration": declarations.variables,
    "global_declaration": declarations.globals_,
    # Statements
    "compound_statement": block,
    "colon_block": block,
    "expression_statement": through,
    "empty_statement": nothing,
    "echo_statement": _plain("Echo"),
    "exit_statement": lambda node, code: unit("Call", [names.EXIT, node.named_children]),
    "unset_statement": _plain("Delete"),
    "return_statement": _plain("Return", Role.RETURN),
    "if_statement": flow.branch,
    "while_statement": flow.while_loop,
    "do_statement": flow.do_loop,
    "for_statement": flow.for_loop,
    "foreach_statement": flow.each_loop,
    "pair": _plain("Tuple"),
    "switch_statement": _plain("Switch", Role.SWITCH),
    "switch_block": flow.switch_arms,
    "try_statement": _plain("Try"),
    "catch_clause": flow.handler,
    "type_list": flow.values,
    "finally_clause": through,
    "break_statement": flow.leave("Break"),
    "continue_statement": flow.leave("Continue"),
    "goto_statement": flow.labelled("Goto", Role.JUMP),
    "named_label_statement": flow.labelled("Label"),
    # Expressions
    "parenthesized_expression": through,
    "sequence_expression": through,
    "assignment_expression": expressions.assignment("Assign"),
    "reference_assignment_expression": expressions.assignment("Assign &"),
    "augmented_assignment_expression": expressions.augmented,
    "binary_expression": expressions.binary,
    "unary_op_expression": expressions.prefix,
    "error_suppression_expression": expressions.prefix,
    "update_expression": expressions.update,
    "cast_expression": expressions.prefix,
    "conditional_expression": expressions.conditional,
    "match_expression": _plain("Match", Role.SWITCH),
    "match_block": through,
    "match_conditional_expression": _plain("Case", Role.CASE),
    "match_condition_list": flow.values,
    "match_default_expression": _plain("Default"),
    "clone_expression": _plain("Clone"),
    "print_intrinsic": _plain("Print"),
    "throw_expression": _plain("Throw", Role.RAISE),
    "yield_expression": expressions.yielding,
    "include_expression": expressions.inclusion,
    "include_once_expression": expressions.inclusion,
    "require_expression": expressions.inclusion,
    "require_once_expression": expressions.inclusion,
    "object_creation_expression": _plain("New"),
    "function_call_expression": expressions.call,
    "member_call_expression": expressions.method_call(),
    "nullsafe_member_call_expression": expressions.method_call(" ?->"),
    "scoped_call_expression": expressions.method_call(" ::"),
    "arguments": through,
    "argument": expressions.argument,
    "variadic_unpacking": _plain("Starred"),
    "variadic_placeholder": lambda node, code: constant(...),
    "member_access_expression": expressions.member(),
    "nullsafe_member_access_expression": expressions.member(" ?->"),
    "scoped_property_access_expression": expressions.member(" ::"),
    "class_constant_access_expression": expressions.member(" ::"),
    "subscript_expression": expressions.subscript,
    "array_creation_expression": _plain("List"),
    "array_element_initializer": _entry,
    "list_literal": _destructuring,
    "by_ref": _reference,
    # Types
    "named_type": through,
    "primitive_type": names.identifier,
    "bottom_type": names.identifier,
    "optional_type": _plain("Optional"),
    "union_type": expressions.union("|"),
    "disjunctive_normal_form_type": expressions.union("|"),
    "intersection_type": expressions.union("&"),
    # Names and literals
    "variable_name": name,
    "dynamic_variable_name": _plain("Variable"),
    "name": names.identifier,
    "qualified_name": names.identifier,
    "relative_name": names.identifier,
    "relative_scope": names.identifier,
    "boolean": names.identifier,
    "null": names.identifier,
    "integer": literals.number,
    "float": literals.number,
    "string": literals.single_quoted,
    "encapsed_string": literals.interpolated,
    "shell_command_expression": literals.interpolated,
    "heredoc": literals.heredoc,
    "nowdoc": literals.heredoc,
    # Read by their parent's rule
    "case_statement": nothing,
    "default_statement": nothing,
    "cast_type": nothing,
    "const_element": nothing,
    "declare_directive": nothing,
    "else_clause": nothing,
    "else_if_clause": nothing,
    "escape_sequence": nothing,
    "heredoc_body": nothing,
    "heredoc_end": nothing,
    "heredoc_start": nothing,
    "namespace_name": nothing,
    "namespace_use_clause": nothing,
    "namespace_use_group": nothing,
    "nowdoc_body": nothing,
    "nowdoc_string": nothing,
    "operation": nothing,
    "property_element": nothing,
    "static_variable_declaration": nothing,
    "string_content": nothing,
    # Never in a tree
    "sentinel_error": nothing,
}

RULES = Rules(
    grammars=["php"],
    table=TABLE,
    calibration=("<?php start();", "<?php start(); if ($x->count($y) > 0) { foo($a, $b); }"),
    repairs=REPAIRS,
    prepare=prepare,
    comment=rb"(?://|#(?!\[))[^\n]*|/\*[\s\S]*?(?:\*/|\Z)",
    evaluators=["Name:eval", "Name:create_function", "Name:\\create_function"],
)
