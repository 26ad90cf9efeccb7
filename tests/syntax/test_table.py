"""The engine and the table words, on small tables for the C and Ruby grammars."""

import pytest
from tree_sitter_language_pack import get_language, get_parser

from parsimony_core import Limits, Unmeasured
from parsimony_core import syntax as s
from parsimony_core.hooks.loading import lower_source
from parsimony_core.syntax import Invalid, Repair, Role
from parsimony_core.syntax.parser import Parser

TABLE = {
    **s.each(s.through, "translation_unit expression_statement parenthesized_expression"),
    **s.each(s.through, "argument_list else_clause"),
    **s.each(s.name, "identifier primitive_type"),
    **s.each(s.word, "storage_class_specifier type_qualifier"),
    **s.elements("call_expression"),
    "comment": s.nothing,
    "compound_statement": s.block,
    "number_literal": s.literal(s.number),
    "declaration": s.element("Declare", named="declarator"),
    "if_statement": s.element("If", Role.BRANCH, blocks=["consequence"], otherwise="alternative"),
    "binary_expression": s.operation("Binary"),
    "update_expression": s.affix("Update"),
    "field_expression": s.member,
}


def lowered(source, rows=(), grammar="c", limits=Limits(), **fields):  # noqa: B008
    table = TABLE | dict(rows)
    rules = s.Rules(grammars=[grammar], table=table, calibration=None, **fields)
    return lower_source(Parser(rules, ""), source.encode(), limits)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("f((a), /* b */ 0xff);", "CallExpression|Name:f|Name:a|Constant:255"),
        ("const static int a;", "Declare:a const static|Name:int"),
        ("static const int a;", "Declare:a const static|Name:int"),
        ("a /* c */ -> b;", "Member:b ->|Name:a"),
        ("i++; ++i;", "Update ++ postfix|Name:i|Update ++|Name:i"),
        ("if (a) b;", "If if|Name:a|Name:b|EndBlock"),
        ("if (a) {{ b; }}", "If if|Name:a|Name:b|EndBlock"),
        ("if (a) { /* b */ }", "If if|Name:a"),
        ("if (a) { b; { c; } }", "If if|Name:a|Name:b|Name:c|EndBlock|EndBlock"),
    ],
)
def test_words(source, expected):
    assert "|".join(lowered(source).labels) == expected


def test_units_keep_their_line_role_and_depth():
    assert [(x.line, x.role, x.depth) for x in lowered("if (a &&\n b)\n c;")] == [
        (1, Role.BRANCH, 0),
        (1, Role.BOOLEAN, 0),
        (1, None, 0),
        (2, None, 0),
        (3, None, 1),
        (3, None, 1),
    ]


def test_every_kind_of_item():
    def rule(node, code):
        function, arguments = s.parts(node)
        late = s.at(arguments.end_byte - 1, "Late")
        return s.unit("Call", [None, [function, lambda: late], s.statements([])])

    units = lowered("f(\n);", {"call_expression": rule})
    assert [(x.label, x.line) for x in units] == [("Call", 1), ("Name:f", 1), ("Late", 2)]


def test_depth_needs_no_recursion_and_blocks_have_a_limit():
    assert len(lowered("f(" * 5000 + ")" * 5000 + ";").labels) == 10_000
    with pytest.raises(Unmeasured, match="over 2 nested blocks"):
        lowered("if (a) if (b) if (c) d;", limits=Limits(nesting=2))


def test_an_unmapped_node_is_never_skipped():
    with pytest.raises(LookupError, match="no rule for the node type 'null'"):
        lowered("NULL;")


def test_validate_refuses_with_a_line():
    def validate(root, source, spans):
        raise Invalid(source.index(b"b"), "no b")

    with pytest.raises(Unmeasured, match="line 2: no b"):
        lowered("a;\r\nb;", validate=validate)


def test_a_grammar_may_come_from_a_function():
    assert lowered("a;", grammar=lambda: get_language("c")).labels == ["Name:a"]


def test_quoted():
    rows = {"program": s.through, "string": s.quoted("interpolation"), "interpolation": s.through}

    def labels(source):
        return lowered(source, rows, "ruby").labels

    assert labels("'a'") == labels('"a"') == ["Constant:'a'"]
    assert labels(r"'\n'") != labels(r'"\n"')
    assert labels('"a#{ b }"') == ["Template", "Constant:'a'", "Name:b"]


def test_a_draft_keeps_what_its_rules_drop():
    rows = {"unary_expression": s.through, "char_literal": s.through, "character": s.through}
    assert lowered("-'a';", rows).labels == []
    assert lowered("-'a';", rows, draft=True, layout="';").labels == [
        "UnaryExpression -",
        "Character a",
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [("1_000", 1000), ("0B11", 3), ("017", 17), ("1e3", 1000.0), ("0x1p3", 8.0), ("1u", "1u")],
)
def test_number(text, value):
    assert repr(s.number(text)) == repr(value)


def test_number_in_octal_and_too_long():
    assert s.number("017", octal=True) == 15
    assert s.number("9" * 5000) == "9" * 5000


def test_parts_drops_comments_and_keeps_a_heredoc():
    source = b"f(<<~A, # note\n  text\nA\n  b)\n"
    call = get_parser("ruby").parse(source).root_node.children[0]
    kinds = [x.type for x in s.parts(s.field(call, "arguments"))]
    assert kinds == ["heredoc_beginning", "heredoc_body", "identifier"]


def test_unescape_bytes():
    assert s.unescape_bytes(rb"\xc3\251\u00e9\n\xff") == "éé\n\udcff"


def test_unescape():
    assert s.unescape(r"\101\x41\u0041\u{4_1}\U00000041\\n\n\q") == "AAAAA\\n\nq"
    assert s.unescape(r"\ud83d\ude00\s", {"s": " "}) == "\U0001f600 "


def test_in_order_sorts_only_within_runs():
    assert s.in_order("cb-ba", lambda x: x if x.isalpha() else None) == list("bc-ab")


class TestRepairs:
    NAME = Repair(rb"\w(@)", s.underscores)
    MODIFIER = Repair(rb"(@\w+) ", owner=["declaration"])

    def test_a_label_comes_from_the_original_text(self):
        assert lowered("a@b;", repairs=[self.NAME]).labels == ["Name:a@b"]

    def test_hidden_text_joins_its_owner(self):
        assert lowered("@big int a;", repairs=[self.MODIFIER]).labels[0] == "Declare:a @big"

    def test_a_rule_can_lower_the_owner(self):
        repair = Repair(rb"(@)", owner=["declaration"], rule=lambda *_: "Odd")
        assert lowered("@int a;", repairs=[repair]).labels == ["Odd"]

    def test_a_match_with_no_owner_is_undone(self):
        with pytest.raises(Unmeasured, match="line 1"):
            lowered("@big f();", repairs=[self.MODIFIER])

    def test_a_repair_that_is_not_needed_is_not_made(self):
        repairs = [self.NAME, Repair(rb"(b;)")]
        assert lowered("a@; b;", repairs=repairs).labels == ["Name:a@", "Name:b"]

    def test_a_rewrite_inside_another_is_not_made(self):
        repairs = [Repair(rb"(`.*`)"), self.NAME]
        assert lowered("a@; f(`b@`);", repairs=repairs).labels[1:] == ["CallExpression", "Name:f"]

    def test_the_error_named_is_the_one_that_no_repair_cures(self):
        with pytest.raises(Unmeasured, match="line 3"):
            lowered("a@b;\nc;\nd(];", repairs=[self.NAME])

    def test_a_rewrite_keeps_the_length(self):
        with pytest.raises(ValueError, match="changes the length"):
            lowered("a@;", repairs=[Repair(rb"(@)", lambda _: b"")])
