"""Rewrites the firmware's source so that it takes less of the chip's heap.

MicroPython keeps every name that it has loaded for ever, and every import as a table entry. So
constants are written out where they are used, imports that only types needed go, and arguments
and private data share a few short names. Public names and those of functions stay.
"""

import ast
import itertools
import re
from collections.abc import Iterator

Trees = dict[str, ast.Module]  # by dotted module name
Function = ast.FunctionDef | ast.Lambda

_COMPILER_NAMES = {"const", "micropython", "ptr8", "ptr16", "ptr32"}


def _imports(tree: ast.Module) -> dict[str, tuple[str, str]]:
    """For each name that comes from a module: that module, and its name there."""
    found = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    return {a.asname or a.name: (node.module or "", a.name) for node in found for a in node.names}


def _constants(tree: ast.Module) -> dict[str, int]:
    values: dict[str, int] = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                values[name] = eval(ast.unparse(value), {"__builtins__": {}}, values)
    return values


class _Folder(ast.NodeTransformer):
    """Writes out other modules' constants, and drops what only a type checker reads."""

    def __init__(self, tree: ast.Module, constants: dict[str, dict[str, int]]) -> None:
        self._values: dict[str, int] = {}
        self._in_viper = False
        for local, (module, name) in _imports(tree).items():
            if name in constants.get(module, ()):
                self._values[local] = constants[module][name]
            for inner, value in constants.get(f"{module}.{name}", {}).items():
                self._values[f"{local}.{inner}"] = value

    def _folded(self, node: ast.expr, spelling: str) -> ast.AST:
        # Viper types a number unlike a name, so there only `int(NAME)` can be replaced.
        name = re.sub(r"^int\((.*)\)$", r"\1", spelling)
        if name in self._values and (name != spelling or not self._in_viper):
            return ast.parse(repr(self._values[name]), mode="eval").body
        return self.generic_visit(node)

    def visit_Name(self, node: ast.expr) -> ast.AST:
        return self._folded(node, ast.unparse(node))

    visit_Attribute = visit_Call = visit_Name  # noqa: N815

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._in_viper = "micropython.viper" in map(ast.unparse, node.decorator_list)
        self.generic_visit(node)
        self._in_viper = False
        return node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        is_for_types = isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"
        return (node.orelse or ast.Pass()) if is_for_types else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        is_for_types = getattr(node.targets[0], "id", "") == "TYPE_CHECKING"
        return ast.Pass() if is_for_types else self.generic_visit(node)


def _names_read(node: ast.AST) -> Iterator[str]:
    """When the code runs: MicroPython reads no annotation."""
    if isinstance(node, ast.Name):
        yield node.id
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _names_read(child)


def _drop_unread_imports(tree: ast.Module) -> None:
    read = {"*", *_names_read(tree)} - _COMPILER_NAMES
    for index, statement in enumerate(tree.body):
        if isinstance(statement, ast.ImportFrom):
            statement.names = [a for a in statement.names if (a.asname or a.name) in read]
            tree.body[index] = statement if statement.names else ast.Pass()


def _number_arguments(function: Function, keywords: set[str]) -> None:
    inside = list(ast.walk(function))
    if not any(isinstance(node, Function) for node in inside[1:]):
        kept = keywords | {"self"}
        short = {a.arg: f"_a{n}" for n, a in enumerate(function.args.args) if a.arg not in kept}
        body = function.body if isinstance(function.body, list) else [function.body]
        for argument in function.args.args:
            argument.arg = short.get(argument.arg, argument.arg)
        for node in itertools.chain.from_iterable(map(ast.walk, body)):
            if isinstance(node, ast.Name):
                node.id = short.get(node.id, node.id)


def _private_uses(tree: ast.Module) -> Iterator[tuple[ast.AST, str, str]]:
    """Each node that names something private, with the field that holds the name, and the name."""
    for node in ast.walk(tree):
        field = {ast.Name: "id", ast.Attribute: "attr"}.get(type(node), "")
        name = getattr(node, field, "")
        if name.startswith("_") and name[1:2].isalpha():
            yield node, field, name


def _lineage(module: str, trees: Trees) -> set[str]:
    """A module, and those whose classes its own inherit from."""
    tree, found = trees[module], {module}
    imports = _imports(tree)
    for node in ast.walk(tree):
        for base in node.bases if isinstance(node, ast.ClassDef) else ():
            origin = imports.get(getattr(base, "id", ""), ("",))[0]
            found |= _lineage(origin, trees) if origin in trees else set()
    return found


def _short_names(trees: Trees, kept: set[str]) -> dict[str, str]:
    """Two names may share a short one unless they meet in a module or in one object."""
    own = {m: {name for *_, name in _private_uses(tree)} - kept for m, tree in trees.items()}
    neighbours: dict[str, set[str]] = {}
    for module in trees:
        together = set().union(*(own[each] for each in _lineage(module, trees)))
        for name in together:
            neighbours.setdefault(name, set()).update(together)
    short: dict[str, str] = {}
    for name in sorted(neighbours):
        taken = {short.get(other) for other in neighbours[name]}
        short[name] = next(each for n in itertools.count() if (each := f"_{n}") not in taken)
    return short


def _text(tree: ast.Module) -> str:
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple()], ast.Tuple([_, _, *_] as values)):
                # With brackets round them, MicroPython would build the tuple.
                node.value = ast.Name(", ".join(map(ast.unparse, values)))
    return ast.unparse(tree)


def shrink(sources: dict[str, bytes]) -> dict[str, str]:
    """All the modules that go on the chip, by dotted name. Raises SyntaxError for a bad one."""
    trees = {module: ast.parse(source, module) for module, source in sources.items()}
    constants = {module: _constants(tree) for module, tree in trees.items()}
    keywords: set[str] = set()
    kept = {name for values in constants.values() for name in values}
    for node in itertools.chain.from_iterable(map(ast.walk, trees.values())):
        match node:
            case ast.keyword(str(name)):
                keywords.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Constant(str(name)):
                kept.add(name)
            case ast.arg(name) | ast.alias(name):
                kept.add(name)
    short = _short_names(trees, kept)
    for tree in trees.values():
        _Folder(tree, constants).visit(tree)
        _drop_unread_imports(tree)
        for node, field, name in list(_private_uses(tree)):
            setattr(node, field, short.get(name, name))
        for node in ast.walk(tree):
            if isinstance(node, Function):
                _number_arguments(node, keywords)
    return {module: _text(tree) for module, tree in trees.items()}
