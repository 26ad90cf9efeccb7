"""One table for the JavaScript, TypeScript and TSX grammars, so that all give the same labels."""

from functools import partial

from tree_sitter import Node

from parsimony_core.syntax import (
    Code,
    Item,
    Role,
    Rule,
    Rules,
    block,
    constant,
    each,
    label,
    name,
    nothing,
    parts,
    statements,
    through,
    unit,
    word,
)
from parsimony_javascript import containers, control, definitions, jsx, literals, modules
from parsimony_javascript.angles import marked
from parsimony_javascript.definitions import DECLARATIONS, definition
from parsimony_javascript.operators import OPERATORS
from parsimony_javascript.repairs import REPAIRS
from parsimony_javascript.validity import refuse_flow, validate


def _plain(kind: str, role: Role | None = None) -> Rule:
    """One unit whose tokens are the same every time, then its children."""
    return lambda node, code: unit(kind, node.named_children, role)


def _worded(kind: str, *words: str) -> Rule:
    """One unit, with those of `words` that the node has."""
    return lambda node, code: unit(
        label(kind, "", [found for found in code.words(node) if found in words]),
        node.named_children,
    )


def _with_body(kind: str, role: Role | None = None) -> Rule:
    def rule(node: Node, code: Code) -> Item:
        body = node.child_by_field_name("body")
        return unit(kind, [statements([c]) if c == body else c for c in node.named_children], role)

    return rule


def _type_name(node: Node, code: Code) -> Item:
    """Types have labels of their own, so that `f(a: B)` differs from `f(a = B)`."""
    return label("Type", "unique-symbol" if node.child_count > 1 else code.text(node))


def _qualified_name(node: Node, code: Code) -> Item:
    """`a.b.C` in a type."""
    members: list[Item] = []
    while node.type in ("nested_type_identifier", "nested_identifier", "member_expression"):
        node, member = parts(node)
        members.append(label("Member", code.text(member)))
    is_repaired_import = code.text(node).endswith(")")
    return [*members, node if is_repaired_import else _type_name(node, code)]


_STATEMENTS: dict[str, Rule] = {
    **each(through, "program switch_body finally_clause"),
    **each(block, "statement_block class_body interface_body"),
    **each(nothing, "comment html_comment hash_bang_line empty_statement"),
    **each(control.jump, "break_statement continue_statement"),
    "expression_statement": control.expression_statement,
    "if_statement": control.if_statement,
    "else_clause": control.else_clause,
    "for_statement": control.for_statement,
    "for_in_statement": control.for_each,
    "while_statement": _with_body("While", Role.LOOP),
    "do_statement": _with_body("DoWhile", Role.LOOP),
    "with_statement": _with_body("With"),
    "switch_statement": _plain("Switch", Role.SWITCH),
    "switch_case": control.switch_case,
    "switch_default": control.switch_default,
    "try_statement": control.try_statement,
    "catch_clause": control.catch_clause,
    "labeled_statement": control.labelled,
    "return_statement": _plain("Return", Role.RETURN),
    "throw_statement": _plain("Throw", Role.RAISE),
    "debugger_statement": _plain("Debugger"),
}

_MODULES: dict[str, Rule] = {
    **each(through, "named_imports export_clause"),
    **each(modules.specifier, "import_specifier export_specifier"),
    **each(modules.whole_module, "namespace_import namespace_export"),
    "import_statement": modules.import_statement,
    "export_statement": modules.export_statement,
    "import_clause": modules.import_clause,
    "import_require_clause": modules.required_module,
}

_DEFINITIONS: dict[str, Rule] = {
    **DECLARATIONS,
    **each(through, "class_heritage extends_clause implements_clause extends_type_clause"),
    **each(word, "accessibility_modifier override_modifier"),
    **each(definitions.parameter, "required_parameter optional_parameter"),
    **each(
        definitions.field,
        "field_definition public_field_definition property_signature enum_assignment",
    ),
    **each(
        partial(definition, "Signature", None),
        "method_signature abstract_method_signature call_signature construct_signature",
    ),
    "method_definition": partial(definition, "Function", Role.FUNCTION),
    "arrow_function": partial(definition, "Lambda", Role.FUNCTION),
    "class_static_block": _plain("StaticBlock"),
    "formal_parameters": definitions.parameters,
    "enum_body": definitions.enum_members,
    "decorator": definitions.decorator,
}

_EXPRESSIONS: dict[str, Rule] = {
    **OPERATORS,
    **each(name, "identifier this super import property_identifier private_property_identifier"),
    **each(through, "arguments computed_property_name template_substitution jsx_expression"),
    **each(containers.array, "array array_pattern"),
    **each(containers.mapping, "object object_pattern"),
    **each(containers.pair, "pair pair_pattern"),
    **each(
        containers.shorthand, "shorthand_property_identifier shorthand_property_identifier_pattern"
    ),
    **each(_plain("Spread"), "spread_element rest_pattern"),
    **each(jsx.element, "jsx_element jsx_self_closing_element"),
    "jsx_attribute": jsx.attribute,
    "assignment_pattern": _plain("Assign"),
    "object_assignment_pattern": containers.shorthand_with_default,
    "sequence_expression": containers.sequence,
    "yield_expression": _worded("Yield", "*"),
    "meta_property": lambda node, code: unit(
        label("Member", node.children[-1].type), [label("Name", node.children[0].type)]
    ),
    "string": literals.string,
    "template_string": literals.template,
    "number": literals.numeral,
    "regex": literals.regex,
    "true": lambda node, code: constant(True),
    "false": lambda node, code: constant(False),
    "null": lambda node, code: constant(None),
    "undefined": lambda node, code: label("Constant", "undefined"),
}

_TYPES: dict[str, Rule] = {
    **each(_type_name, "type_identifier predefined_type this_type existential_type"),
    **each(_qualified_name, "nested_type_identifier nested_identifier"),
    **each(
        through,
        "type_annotation opting_type_annotation adding_type_annotation omitting_type_annotation "
        "asserts_annotation type_predicate_annotation generic_type type_parameters constraint "
        "default_type template_type",
    ),
    "type_parameter": definitions.type_parameter,
    "type_arguments": _plain("TypeArguments"),
    "literal_type": literals.literal_type,
    "template_literal_type": partial(literals.template, kind="Type"),
    "object_type": _worded("ObjectType", "{|"),
    "index_signature": definitions.index_signature,
    "mapped_type_clause": partial(definition, "Mapped", None),
    "tuple_type": _plain("TupleType"),
    "optional_type": _plain("OptionalType"),
    "rest_type": _plain("RestType"),
    "infer_type": _plain("Infer"),
    "type_predicate": _plain("Is"),
    "asserts": _plain("Asserts"),
}

_READ_BY_THEIR_PARENTS = each(
    nothing,
    "variable_declarator statement_identifier optional_chain import_attribute string_fragment "
    "escape_sequence regex_pattern regex_flags jsx_opening_element jsx_closing_element jsx_text "
    "jsx_namespace_name html_character_reference",
)

TABLE = _STATEMENTS | _MODULES | _DEFINITIONS | _EXPRESSIONS | _TYPES | _READ_BY_THEIR_PARENTS


def table_without(*node_types: str) -> dict[str, Rule]:
    """The table for a language whose grammars lack these node types."""
    return {kind: rule for kind, rule in TABLE.items() if kind not in node_types}


RULES = Rules(
    grammars=["javascript", "tsx"],  # the second reads most of Flow
    table=table_without("type_assertion"),
    calibration=("start();\n", "start();\nif (x.count(y) > 0) foo(a, b);\n"),
    repairs=REPAIRS,
    prepare=marked,
    validate=validate,
    diagnose=refuse_flow,
    evaluators={"Name:eval", "Name:Function", "Member:eval", "Member:Function"}
    | {
        f"{kind}:runIn{where}Context"
        for kind in ("Name", "Member")
        for where in ("", "New", "This")
    },
)
