"""Fails if source files import each other, directly or through others.

Usage: imports.py ROOT...      each the lib.rs or main.rs of a crate

A name counts for the file that defines it, however it is re-exported. Unit tests are left out.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(eq=False)
class Module:
    file: Path
    parent: "Module | None"
    code: str = ""
    children: dict[str, "Module"] = field(default_factory=dict)
    # The path behind each name that a `use` brings in.
    uses: dict[str, list[str]] = field(default_factory=dict)
    exports: set[str] = field(default_factory=set)


def paths_in(tree: str) -> Iterator[list[str]]:
    """`a::{b, c::D}` gives a::b and a::c::D."""
    while group := re.search(r"([\w:]+)::\{([^{}]*)\}", tree):
        items = [f"{group[1]}::{item.strip()}" for item in group[2].split(",") if item.strip()]
        tree = tree.replace(group[0], ",".join(items))
    for item in tree.split(","):
        yield item.split(" as ")[0].strip().removesuffix("::self").split("::")


def load(file: Path, parent: Module | None) -> Iterator[Module]:
    code = re.sub(r"//.*", "", file.read_text(encoding="utf-8"))
    code = re.sub(r"#\[cfg\(test\)\]\s*mod \w+(;| \{.*)", "", code, flags=re.DOTALL)
    module = Module(file, parent, re.sub(r"\buse [^;]+;|pub\(in [^)]+\)", "", code))
    for public, tree in re.findall(r"(pub(?:\([^)]+\))? )?\buse ([^;]+);", code):
        uses = {path[-1]: path for path in paths_in(tree)}
        module.uses.update(uses)
        module.exports.update(uses if public else [])
    yield module
    folder = file.parent if file.stem in ("lib", "main", "mod") else file.with_suffix("")
    for moved, name in re.findall(r'(?:#\[path = "(.+)"\]\s*)?(?:pub\S* )?mod (\w+);', code):
        candidates = [file.parent / moved, folder / f"{name}.rs", folder / name / "mod.rs"]
        below = list(load(next(filter(Path.is_file, candidates)), module))
        module.children[name] = below[0]
        yield from below


def definer(module: Module, path: list[str], root: Module) -> Module | None:
    """None for a name from another crate."""
    first, rest = path[0], path[1:]
    keywords = {"crate": root, "self": module, "super": module.parent}
    if inner := keywords.get(first) or module.children.get(first):
        is_own = not rest or rest[0] not in {*keywords, *inner.children, *inner.uses}
        return inner if is_own else definer(inner, rest, root)
    used = module.uses.get(first, [first])
    return definer(module, used + rest, root) if used[0] != first else None


def check(root: Path) -> None:
    modules = list(load(root, None))
    imports: dict[Path, set[Path]] = {}
    for module in modules:
        only_passed_on = module.exports - set(re.findall(r"\w+", module.code))
        paths = [path for name, path in module.uses.items() if name not in only_passed_on]
        paths += [path.split("::") for path in re.findall(r"\w+(?:::\w+)+", module.code)]
        found = (definer(module, path, modules[0]) for path in paths)
        imports[module.file] = {other.file for other in found if other and other is not module}
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        sys.exit("imports run in a circle: " + " -> ".join(map(str, reversed(error.args[1]))))
    print(f"{root}: {sum(map(len, imports.values()))} imports among {len(modules)} files run one way")


if __name__ == "__main__":
    for argument in sys.argv[1:] or sys.exit(__doc__):
        check(Path(argument))
