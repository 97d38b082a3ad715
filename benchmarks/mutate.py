"""Small mechanical changes to a Python program: operators, constants, indices, bounds and arguments."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
_PAIRS = [
    ("min", "max"),
    ("minimum", "maximum"),
    ("floor", "ceil"),
    ("sin", "cos"),
    ("all", "any"),
    ("width", "height"),
]
NAMES = dict(_PAIRS) | {second: first for first, second in _PAIRS} | {"round": "int", "rint": "floor"}


@dataclass(frozen=True)
class Mutant:
    line: int
    change: str  # the expression before and after
    source: str


def mutants(source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    for parent in list(ast.walk(tree)):
        for field, value in list(ast.iter_fields(parent)):
            slots: Any = value if isinstance(value, list) else vars(parent)
            for slot in range(len(value)) if isinstance(value, list) else [field]:
                node = slots.get(slot) if isinstance(slots, dict) else slots[slot]
                if not isinstance(node, ast.expr | ast.AugAssign) or field in ("annotation", "returns"):
                    continue
                # A lone name or number means little without what surrounds it.
                context = parent if isinstance(node, ast.Constant | ast.Name) else node
                before = ast.unparse(context).split("\n")[0]
                for changed in _changes(node):
                    slots[slot] = changed
                    after = ast.unparse(parent if context is parent else changed).split("\n")[0]
                    mutant = Mutant(node.lineno, f"{before}  ->  {after}", ast.unparse(tree))
                    slots[slot] = node
                    yield mutant


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields: Any) -> ast.AST:
        return type(node)(**(dict(ast.iter_fields(node)) | fields))

    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (but(op=other()) for other in OPERATORS.get(type(op), []))
            if isinstance(node, ast.BinOp) and isinstance(op, ast.Sub | ast.Div | ast.MatMult):
                yield but(left=node.right, right=node.left)
        case ast.Compare(ops=ops):
            for at, comparison in enumerate(ops):
                yield from (
                    but(ops=[*ops[:at], other(), *ops[at + 1 :]])
                    for other in OPERATORS.get(type(comparison), [])
                )
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(truth)):
            yield but(value=not truth)
        case ast.Constant(value=int(whole)):
            yield from (but(value=whole + step) for step in (1, -1))
        case ast.Constant(value=float(real)):
            yield from (but(value=other) for other in ((0.0, real * 1.1) if real else (1.0,)))
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield but(id=NAMES[name])
        case ast.Attribute(attr=name) if name in NAMES:
            yield but(attr=NAMES[name])
        case ast.Call(func=function, args=arguments):
            name = ast.unparse(function).rpartition(".")[2]
            if name in ("abs", "fabs", "min", "max", "clip"):
                yield from arguments[: 2 if name in ("min", "max") else 1]
            for at in (
                range(len(arguments) - 1) if name not in ("min", "max", "minimum", "maximum", "hypot") else ()
            ):
                yield but(args=[*arguments[:at], arguments[at + 1], arguments[at], *arguments[at + 2 :]])
