"""Rewrites a firmware module before it is compiled, so that MicroPython keeps fewer names.

MicroPython keeps every name and short string that it has ever loaded, and compares each new string
with them all. At 1,260 of them its table grows by 9 KB in one piece, which a heap that has been
played in may not have. So all modules draw the names that only they use from one short list, and
their short texts become objects, which go when their module does. Lines stay where they were, so a
traceback still leads to the source.

No module may use another's private names, even by inheritance. A test checks that.
"""

import ast
import builtins
import io
import re
import tokenize
from collections.abc import Iterable

PRIVATE = re.compile(r"(?<!\w)_[A-Za-z]\w*")
_LONGEST_KEPT = 10  # bytes; the compiler makes an object of a longer string anyway
_NEVER_RENAMED = {*dir(builtins), "self", "TYPE_CHECKING"}


def shared_among(sources: Iterable[str]) -> set[str]:
    """The names by which anything could be reached from outside its own module or function."""
    found = set(_NEVER_RENAMED)
    for source in sources:
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Attribute(attr=name) | ast.keyword(arg=str(name)):
                    found.add(name)
                case ast.Constant(value=str(name)):
                    found.add(name)
                case ast.alias():
                    found |= {*node.name.split("."), node.asname or ""}
                case ast.ImportFrom(module=str(path)):
                    found.update(path.split("."))
                case ast.ClassDef():
                    found |= {node.name, *_bound_in(node.body)}
    return found


def shortened(source: str, shared: set[str] | None = None) -> str:
    """With `shared`, public names and parameters that are not among those are shortened too."""
    names: dict[str, str] = {}
    own = _own_names(ast.parse(source)) - shared if shared else set()

    def short(name: str) -> str:
        return names.setdefault(name, f"_{len(names)}")

    lines = source.splitlines(keepends=True)
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        (row, start), (_, end), text = token.start, token.end, token.string
        if text in own and token.type == tokenize.NAME:
            text = short(text)
        # Before Python 3.12 an f-string is one token, with the names inside it.
        elif token.type == tokenize.NAME or text.startswith(('f"', "f'")):
            text = PRIVATE.sub(lambda found: short(found[0]), text)
        if text != token.string:
            lines[row - 1] = lines[row - 1][:start] + text + lines[row - 1][end:]
    return "".join(lines)


def with_texts_as_objects(source: str) -> str:
    """Turns `"FIX DICE"` into `("FIX DICE",)[0]`: a string in a constant tuple is not kept.

    Lower-case words stay, since as keys they are shared by every event that is parsed.
    """
    nodes = list(ast.walk(ast.parse(source)))
    groups = [node for node in nodes if isinstance(node, ast.JoinedStr) or _is_constant_tuple(node)]
    grouped = {each for group in groups for each in ast.walk(group)}
    spans = [
        (node.lineno, node.col_offset, node.end_col_offset)
        for node in nodes
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and len(node.value) > 1
        and len(node.value.encode()) <= _LONGEST_KEPT
        and not (node.value.isidentifier() and node.value.islower())
        and node not in grouped
    ]
    lines = source.encode().splitlines(keepends=True)
    for row, start, end in sorted(spans, reverse=True):
        line = lines[row - 1]
        lines[row - 1] = line[:start] + b"(" + line[start:end] + b",)[0]" + line[end:]
    return b"".join(lines).decode()


def _is_constant_tuple(node: ast.AST) -> bool:
    return isinstance(node, ast.Tuple) and all(isinstance(each, ast.Constant) for each in node.elts)


def _own_names(module: ast.Module) -> set[str]:
    """Its parameters, functions and constants, but for those that an f-string uses."""
    found, formatted = _bound_in(module.body), set()
    for node in ast.walk(module):
        if isinstance(node, ast.arg):
            found.add(node.arg)
        elif isinstance(node, ast.FunctionDef):
            found.add(node.name)
        elif isinstance(node, ast.JoinedStr):
            formatted |= {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    return {name for name in found - formatted if not name.startswith("_")}


def _bound_in(body: list[ast.stmt]) -> set[str]:
    """The names that these statements define or assign to."""
    found = {each.name for each in body if isinstance(each, ast.FunctionDef)}
    for statement in body:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            names = [each for each in ast.walk(statement) if isinstance(each, ast.Name)]
            found |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return found
