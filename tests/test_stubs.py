"""The stubs describe the kernel as it is built. mypy's stubtest cannot read nanobind's calls."""

import ast
import re
import sys
from pathlib import Path

import pytest

from handrank import kernel
from handrank.kernel import native

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="the kernel there lacks the calls that read a file"
)


def declared(body):
    """Each name in a stub or one of its classes, with its statement."""
    found = {}
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = node
        elif isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) != "TypeAlias":
            found[node.target.id] = node
    return found


STUBS = {
    name: node
    for path in sorted(Path(kernel.__file__).with_name("_native").glob("[!_]*.pyi"))
    for name, node in declared(ast.parse(path.read_text("utf-8")).body).items()
}


def public(names):
    return {name for name in names if not name.startswith("_")}


def built_parameters(function):
    """Their names, for each overload. A parameter that has none is called arg or arg0."""
    for signature, *_ in function.__nb_signature__:
        yield re.findall(r"(?:\(|, )(\w+):", signature)


def check_call(stub, function):
    by_place = [None for argument in stub.args.posonlyargs if argument.arg != "self"]
    by_name = [a.arg for a in [*stub.args.args, *stub.args.kwonlyargs] if a.arg != "self"]
    wanted = by_place + by_name
    built = list(built_parameters(function))
    assert any(
        len(names) == len(wanted) and names[len(by_place) :] == by_name for names in built
    ), f"{stub.name} takes {built}, but its stub says ({ast.unparse(stub.args)})"


def test_the_stubs_name_all_that_the_kernel_has():
    # Output only lends its bytes, and the stubs call it a buffer.
    assert public(STUBS) | {"Output"} == public(vars(native))


@pytest.mark.parametrize("name", sorted(public(STUBS)))
def test_each_stub_has_the_members_and_parameters_of_the_kernel(name):
    stub, built = STUBS[name], getattr(native, name)
    if isinstance(stub, ast.FunctionDef):
        check_call(stub, built)
    elif isinstance(stub, ast.ClassDef):
        members = declared(stub.body)
        assert public(members) == public(vars(built))
        for member, node in members.items():
            if hasattr(function := getattr(built, member), "__nb_signature__"):
                check_call(node, function)
            elif member in public(members) and isinstance(node, ast.FunctionDef):
                assert "property" in map(ast.unparse, node.decorator_list), member
