"""The firmware's private names are shortened module by module, so none may be shared."""

import ast

import pytest

from rolltray.tray.flash import image, names

SOURCES = {
    place: path.read_text(encoding="utf-8")
    for place, path in image.sources().items()
    if place.endswith(".py") and place != "main.py"
}


def test_only_private_names_change_and_every_line_stays():
    source = 'def _half(n_1, _):  # _half\n    return f"{_half}é", "_half", _Other.__name__\n'
    assert names.shortened(source) == (
        'def _1(n_1, _):  # _half\n    return f"{_1}é", "_half", _0.__name__\n'
    )


@pytest.mark.parametrize("place", SOURCES)
def test_no_module_reaches_a_private_name_of_another_or_by_its_text(place):
    nodes = list(ast.walk(ast.parse(SOURCES[place])))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    own |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and names.PRIVATE.match(node.attr):
            assert node.attr in own
        elif isinstance(node, ast.ImportFrom):
            assert not any(names.PRIVATE.match(each.name) for each in node.names)
        elif isinstance(node, ast.Constant):
            assert not names.PRIVATE.fullmatch(str(node.value))
        elif isinstance(node, ast.ClassDef):
            # These have no private members that a subclass's could collide with.
            plain = {"Exception", "list", "Refusal"}
            has_private = names.PRIVATE.search("\n".join(map(ast.unparse, node.body)))
            assert not has_private or {ast.unparse(base) for base in node.bases} <= own | plain


def test_a_public_name_is_shortened_only_if_nothing_could_reach_it_from_outside():
    source = (
        "OWN, USED, TOLD = 1, 2, 3\n"
        "def half(number, named, shown, len): return number, named, f'{shown}', len, OWN\n"
        "class Pack:\n"
        "    def stat(self, path): return path\n"
    )
    other = "from it import USED\nit.half(named=getattr(it, 'TOLD'))\n"
    assert names.shortened(source, names.shared_among([source, other])) == (
        "_1, USED, TOLD = 1, 2, 3\n"
        "def half(_2, named, shown, len): return _2, named, f'{shown}', len, _1\n"
        "class Pack:\n"
        "    def stat(self, _0): return _0\n"
    )


def test_short_texts_become_objects_but_not_keys_letters_or_those_that_already_are():
    kept = '"total", "?", "A LONGER TEXT", ("ON", "OFF"), f"{x:>2} UP"]\n'
    source = '["é✓", ("FIX", x), ' + kept
    assert names.with_texts_as_objects(source) == '[("é✓",)[0], (("FIX",)[0], x), ' + kept
