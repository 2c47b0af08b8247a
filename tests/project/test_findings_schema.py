"""The page's schema of the findings, and Python's types, describe the same JSON."""

import json
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from buildtools.node import node
from pyengine.review import Findings

_PRINT_SCHEMA = """
import { FINDINGS } from "./web/src/engine/findings.ts";
const fieldOf = ([name, each]) => (each.type === "optional" ? [`${name}?`, shape(each.wrapped)] : [name, shape(each)]);
const shape = (schema) => {
  if (schema.type === "object") return Object.fromEntries(Object.entries(schema.entries).map(fieldOf));
  if (schema.type === "array" || schema.type === "tuple") return ["list of", shape(schema.item ?? schema.items[0])];
  if (schema.type === "nullable") return ["null or", shape(schema.wrapped)];
  if (schema.type === "picklist" || schema.type === "literal") return ["one of", schema.options ?? [schema.literal]];
  return schema.type;
};
console.log(JSON.stringify(shape(FINDINGS)));
"""


def shape(annotation):
    origin, arguments = get_origin(annotation), get_args(annotation)
    if is_typeddict(annotation):
        fields = get_type_hints(annotation).items()
        return {name + "?" * (name in annotation.__optional_keys__): shape(field) for name, field in fields}
    if origin is list:
        return ["list of", shape(arguments[0])]
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return ["null or", shape(arguments[0])]
    if origin is Literal:
        return ["one of", list(arguments)]
    if origin is dict:
        return "unknown" if arguments[1] is Any else dict.fromkeys(get_args(arguments[0]), shape(arguments[1]))
    return {int: "number", float: "number", str: "string", bool: "boolean"}[annotation]


def test_the_pages_schema_is_pythons(capfd):
    node("--input-type=module", "--eval", _PRINT_SCHEMA)
    assert json.loads(capfd.readouterr().out) == shape(Findings)
