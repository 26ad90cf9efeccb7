"""What each node type of Java counts as."""

import re
from textwrap import dedent

from tree_sitter import Node

from parsimony_core import syntax as s
from parsimony_core.syntax import Code, Item, Role, each, element, elements, label, parts, unit


def program(node: Node, code: Code) -> Item:
    """Formatters sort imports and drop repeated ones, so both are layout."""
    kept = {code.spelling(x) if "import" in x.type else x.id: x for x in parts(node)}
    return s.in_order(kept.values(), lambda x: code.spelling(x) if "import" in x.type else None)


def imported(node: Node, code: Code) -> Item:
    path = ".".join(map(code.spelling, parts(node)))
    return unit(label("Import", "", code.words(node)), [label("Alias", path)], Role.IMPORT)


def variables(node: Node, code: Code) -> Item:
    """Each variable costs what it would if declared alone, with its annotations and its type."""
    shared = [x for x in parts(node) if x.type != "variable_declarator"]
    head = label("Declare", "", code.words(node))
    return [
        s.at(one.start_byte, unit(head, [parts(one)[0], *shared, *parts(one)[1:]]))
        for one in node.children_by_field_name("declarator")
    ]


def parameter(node: Node, code: Code) -> Item:
    """The grammar gives no field for the name of these."""
    name = [x for x in parts(node) if x.type in ("variable_declarator", "type_identifier")][-1]
    head = label("FormalParameter", code.spelling(name), code.words(node))
    return unit(head, [child for child in parts(node) if child != name])


def dimensions(node: Node, code: Code) -> list[Item]:
    return ["Array" if x.type == "[" else x for x in node.children if x.is_named or x.type == "["]


def wildcard(node: Node, code: Code) -> Item:
    sides = [x.type for x in node.children if x.type in ("extends", "super")]
    return unit(label("Wildcard", "", sides), [x for x in parts(node) if x.type != "super"])


def call(node: Node, code: Code) -> Item:
    name, children = node.child_by_field_name("name"), parts(node)
    if name is None or name == children[0]:
        return unit("Call", children)
    *owners, arguments = (child for child in children if child != name)
    return unit("Call", [unit(label("Member", code.text(name)), owners), arguments])


def catch(node: Node, code: Code) -> Item:
    parameter, body = parts(node)
    *types, name = parts(parameter)
    head = label("Catch", code.spelling(name), code.words(parameter))
    return unit(head, [*types, body], Role.HANDLER)


def arm(node: Node, code: Code) -> Item:
    labels = [child for child in parts(node) if child.type == "switch_label"]
    body = s.statements(parts(node)[len(labels) :])
    return [
        unit(
            label("Case", "", code.words(case) + code.words(node)),
            [*parts(case), body if case == labels[-1] else None],
            Role.CASE if parts(case) and code.text(parts(case)[-1]) != "default" else None,
        )
        for case in labels
    ]


def number(text: str) -> object:
    is_hex_integer = re.fullmatch(r"0x[^p]*", text := text.lower())
    digits = text.rstrip("l" if is_hex_integer else "lfd")
    suffix = text[len(digits) :]
    if suffix in ("f", "d") and digits.replace("_", "").isdigit():
        digits += ".0"
    value = s.number(digits, octal=True)
    return (value, suffix) if suffix in ("l", "f") else value


def string(node: Node, code: Code) -> Item:
    """A text block loses its margin and its trailing spaces before its escapes are read."""
    if (text := code.text(node)).startswith('"""'):
        text = re.sub(r"[ \t\f]+\n", "\n", dedent(text.partition("\n")[2])[:-3] + "\n")
    else:
        text = text[1:]
    return s.constant(s.unescape(text[:-1], {"s": " "}))


TABLE: dict[str, s.Rule] = {
    "program": program,
    "import_declaration": imported,
    "catch_clause": catch,
    "string_literal": string,
    "requires_modifier": s.word,
    "modifiers": s.modifiers,
    "character_literal": s.literal(lambda text: (s.unescape(text[1:-1], {"s": " "}), "char")),
    "update_expression": s.affix("Update"),
    "binary_expression": s.operation("Binary"),
    "if_statement": element("If", Role.BRANCH, blocks=["consequence"], otherwise="alternative"),
    "while_statement": element("While", Role.LOOP, blocks=["body"]),
    "do_statement": element("Do", Role.LOOP, blocks=["body"]),
    "for_statement": element("For", Role.LOOP, blocks=["body"]),
    "enhanced_for_statement": element("ForEach", Role.LOOP, blocks=["body"]),
    "ternary_expression": element("Conditional", Role.CONDITIONAL),
    "switch_expression": element("Switch", Role.SWITCH),
    "lambda_expression": element("Lambda", Role.FUNCTION),
    "return_statement": element("Return", Role.RETURN),
    "throw_statement": element("Throw", Role.RAISE),
    "assert_statement": element("Assert", Role.ASSERT),
    "dimensions": dimensions,
    "wildcard": wildcard,
    **each(parameter, "spread_parameter type_parameter"),
    **each(variables, "local_variable_declaration field_declaration constant_declaration"),
    **each(call, "method_invocation explicit_constructor_invocation"),
    **each(arm, "switch_block_statement_group switch_rule"),
    **each(s.jump("identifier"), "break_statement continue_statement"),
    **each(element("Try"), "try_statement try_with_resources_statement"),
    **each(element("Annotation", named="name"), "annotation marker_annotation"),
    **each(s.member, "field_access scoped_identifier scoped_type_identifier"),
    **each(s.literal(), "true false null_literal"),
    **each(s.literal(number), """binary_integer_literal decimal_integer_literal hex_integer_literal
        octal_integer_literal decimal_floating_point_literal hex_floating_point_literal"""),
    **each(s.name, """identifier boolean_type floating_point_type integral_type void_type this super
        underscore_pattern"""),
    "type_identifier": lambda node, code: None if code.text(node) == "var" else s.name(node, code),
    **each(s.block, """block class_body constructor_body enum_body interface_body module_body
        annotation_type_body"""),
    **each(s.through, """annotated_type annotation_argument_list argument_list array_type catch_type
        enum_body_declarations expression_statement finally_clause formal_parameters pattern
        inferred_parameters parenthesized_expression record_pattern_body resource_specification
        superclass extends_interfaces switch_block type_arguments type_list type_parameters
        variable_declarator type_bound"""),
    **each(s.nothing, """line_comment block_comment asterisk catch_formal_parameter switch_label
        escape_sequence string_fragment multiline_string_fragment string_interpolation"""),
    **elements("""method_declaration constructor_declaration compact_constructor_declaration
        annotation_type_element_declaration""", Role.FUNCTION, named="name"),
    **elements("""class_declaration interface_declaration enum_declaration record_declaration
        annotation_type_declaration module_declaration""", Role.CLASS, named="name"),
    **elements("formal_parameter enum_constant", named="name"),
    **elements("""array_access array_creation_expression array_initializer assignment_expression
        cast_expression class_literal dimensions_expr element_value_array_initializer generic_type
        element_value_pair guard instanceof_expression permits
        labeled_statement method_reference object_creation_expression receiver_parameter throws
        record_pattern record_pattern_component static_initializer super_interfaces
        synchronized_statement template_expression type_pattern unary_expression yield_statement
        resource package_declaration exports_module_directive opens_module_directive
        uses_module_directive provides_module_directive requires_module_directive"""),
}  # fmt: skip

RULES = s.Rules(
    grammars=["java"],
    table=TABLE,
    calibration=(
        "class A { void run() { start(); } }",
        "class A { void run() { start(); if (x.count(y) > 0) { foo(a, b); } } }",
    ),
    layout={*"()[]{},;:.@", "else"},
    repairs=[
        s.Repair(rb"\bimport\s+(module)\s", owner=["import_declaration"]),
        s.Repair(rb"(@\w+(?:\.\w+)*)\s*\.\.\.", owner=["spread_parameter"]),
        s.Repair(rb"\b(final)\s", owner=["type_pattern", "record_pattern_component"]),
        # The qualified name of a record pattern, and a constructor call after other statements.
        s.Repair(rb"(?:case|instanceof|[,(])\s*((?:\w+\.)+)[A-Z]\w*\(", s.underscores),
        s.Repair(rb"\b(super|this)\s*\(", s.underscores),
        # Several patterns in one label become one, whose type is named by all the text.
        s.Repair(rb"\bcase\s+((?:[\w.]+\s+_\s*,\s*)+)", s.underscores),
    ],
)
