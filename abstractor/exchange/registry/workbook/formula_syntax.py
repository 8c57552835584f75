"""An Excel formula as a tree, for working out what a validation allows."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

_STRENGTHS = {"=": 1, "<>": 1, "<": 1, ">": 1, "<=": 1, ">=": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5, ":": 7}
_OF_A_SIGN = 6
_LONGEST = 8192  # Excel's own limit


class Unknown(Exception):
    """What Excel would make of it cannot be told here."""


class Reference(NamedTuple):
    text: str  # cells, a name or a part of a table


class Call(NamedTuple):
    name: str  # of a function in capitals, or an operator
    arguments: tuple["Node", ...]


Node: TypeAlias = Call | Reference | str | float | bool | None


@lru_cache(1024)
def parse(formula: str) -> Node:
    if len(formula) > _LONGEST:
        raise Unknown
    try:
        tokens = Tokenizer(f"={formula.removeprefix('=')}").items
        waiting = [token for token in reversed(tokens) if token.type != Token.WSPACE]
        node = _expression(waiting)
    except (TokenizerError, IndexError, ValueError, RecursionError):
        raise Unknown from None
    if waiting:
        raise Unknown
    return node


def _expression(waiting: list[Token], weakest: int = 1) -> Node:
    node = _operand(waiting)
    while waiting:
        token = waiting[-1]
        if token.type == Token.OP_POST:
            waiting.pop()
            node = Call("/", (node, 100.0))
        elif token.type in (Token.OPERAND, Token.FUNC) and token.value.startswith(":"):  # INDEX(…):A9
            token.value = token.value[1:]
            node = Call(":", (node, _operand(waiting)))
        elif token.type == Token.OP_IN and _STRENGTHS.get(token.value, 0) >= weakest:
            waiting.pop()
            node = Call(token.value, (node, _expression(waiting, _STRENGTHS[token.value] + 1)))
        else:
            break
    return node


def _operand(waiting: list[Token]) -> Node:
    token = waiting.pop()
    if token.type == Token.OP_PRE:
        return Call(token.value, (0.0, _expression(waiting, _OF_A_SIGN)))
    if token.type == Token.PAREN and token.subtype == Token.OPEN:
        (inner,) = _arguments(waiting)
        return inner
    if token.type == Token.FUNC and token.subtype == Token.OPEN:
        start, _, name = token.value[:-1].rpartition(":")  # A2:INDEX(…)
        call = Call(name.upper().removeprefix("_XLFN."), _arguments(waiting))
        return Call(":", (Reference(start), call)) if start else call
    match token.subtype if token.type == Token.OPERAND else "":
        case Token.TEXT:
            return str(token.value[1:-1].replace('""', '"'))
        case Token.NUMBER:
            return float(token.value)
        case Token.LOGICAL:
            return bool(token.value == "TRUE")
        case Token.RANGE:
            return Reference(token.value)
    raise Unknown


def _arguments(waiting: list[Token]) -> tuple[Node, ...]:
    found: list[Node] = []
    while found or waiting[-1].subtype != Token.CLOSE:
        is_left_out = waiting[-1].type == Token.SEP or waiting[-1].subtype == Token.CLOSE
        found.append(None if is_left_out else _expression(waiting))
        if (after := waiting.pop()).subtype == Token.CLOSE:
            return tuple(found)
        if after.value != ",":
            raise Unknown
    waiting.pop()
    return ()
