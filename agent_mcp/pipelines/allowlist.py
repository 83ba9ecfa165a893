"""What pipeline code may contain.

This turns a wrong idea into a quick, clear message. Security is the sandbox's job.
"""

import ast
import builtins
from collections.abc import Iterator

MAX_CODE_CHARACTERS = 100_000

MODULES = (
    *("smartmdao", "agent_mcp.pipelines", "math", "cmath", "numpy", "scipy", "statistics"),
    *("__future__", "collections", "dataclasses", "enum", "functools", "itertools", "typing"),
)
_BUILTINS = {
    *("abs", "all", "any", "bool", "callable", "classmethod", "complex", "dict", "divmod"),
    *("enumerate", "filter", "float", "format", "frozenset", "int", "isinstance", "iter", "len"),
    *("list", "map", "max", "min", "next", "object", "pow", "print", "property", "range", "repr"),
    *("reversed", "round", "set", "slice", "sorted", "staticmethod", "str", "sum", "super"),
    *("tuple", "type", "zip", "__name__"),
}
_SYNTAX = (
    *(ast.Module, ast.Import, ast.ImportFrom, ast.alias, ast.FunctionDef, ast.ClassDef),
    *(ast.arguments, ast.arg, ast.keyword, ast.Return, ast.Assign, ast.AugAssign, ast.AnnAssign),
    *(ast.For, ast.While, ast.If, ast.Break, ast.Continue, ast.Pass, ast.Raise, ast.Assert),
    *(ast.Try, ast.ExceptHandler, ast.Match, ast.match_case, ast.pattern, ast.With, ast.withitem),
    *(ast.Expr, ast.expr, ast.expr_context, ast.comprehension, ast.Delete),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop),
)
# Ways to files, native code and the interpreter's insides that the allowed modules happen to hold.
_OUT_OF_REACH = {
    *("os", "sys", "subprocess", "builtins", "ctypes", "ctypeslib", "f2py", "io", "datasets"),
    *("loadtxt", "genfromtxt", "fromfile", "tofile", "savetxt", "savez", "memmap", "mcp"),
    *("f_globals", "f_builtins", "f_back", "gi_frame", "tb_frame"),
    *("HDF5Backend", "PickleDiskBackend", "RuleDiscipline"),
}


def objections(code: str) -> list[str]:
    """Everything that is not allowed in `code`, each with its line."""
    if len(code) > MAX_CODE_CHARACTERS:
        return [f"The code is longer than {MAX_CODE_CHARACTERS:,} characters."]
    try:
        tree = ast.parse(code)
    except SyntaxError as error:
        return [f"line {error.lineno or 1}: {error.msg}: {(error.text or '').strip()[:200]}"]
    except (ValueError, RecursionError, MemoryError) as error:
        return [f"The code cannot be read as Python: {error or 'it is nested too deeply'}."]
    nodes = list(ast.walk(tree))
    own_names = {name for node in nodes for name in _names_bound(node)}
    found = {
        (getattr(node, "lineno", 1), objection)
        for node in nodes
        for objection in _objections_to(node, own_names)
    }
    return [f"line {line}: {objection}" for line, objection in sorted(found)]


def _names_bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.arg):
        yield node.arg
    elif isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name


def _objections_to(node: ast.AST, own_names: set[str]) -> Iterator[str]:
    if isinstance(node, ast.Global | ast.Nonlocal):
        yield "a step may keep no state between calls; pass the value as a parameter."
    elif not isinstance(node, _SYNTAX):
        yield f"{type(node).__name__} statements are not allowed."
    elif isinstance(node, ast.Import | ast.ImportFrom):
        yield from _objections_to_import(node)
    elif isinstance(node, ast.Attribute) and _is_out_of_reach(node.attr):
        yield f"the attribute {node.attr} is not allowed."
    elif isinstance(node, ast.Name) and not _is_allowed_name(node.id, own_names):
        yield f"{node.id} is not allowed; a pipeline only computes."


def _objections_to_import(node: ast.Import | ast.ImportFrom) -> Iterator[str]:
    package = f"{'.' * node.level}{node.module or ''}." if isinstance(node, ast.ImportFrom) else ""
    for alias in node.names:
        name = package + alias.name
        listed = any(f"{name}.".startswith(f"{module}.") for module in MODULES)
        if not listed or any(map(_is_out_of_reach, name.removeprefix("__future__").split("."))):
            yield f"importing {name} is not allowed. Use only {', '.join(MODULES)}."


def _is_out_of_reach(name: str) -> bool:
    return name in _OUT_OF_REACH or (name.startswith("__") and name not in ("__init__", "__name__"))


def _is_allowed_name(name: str, own_names: set[str]) -> bool:
    if name in _BUILTINS or name.endswith(("Error", "Exception")):
        return True
    return not name.startswith("__") and (name in own_names or not hasattr(builtins, name))
