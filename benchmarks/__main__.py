"""./run bench [NAME [ARGUMENTS]]: run one benchmark, or with no name the table of figures."""

import ast
import sys
from importlib import import_module
from pathlib import Path

DEFAULT = "table"


def catalogue() -> dict[str, str]:
    """Each module or package with a `main`, and its docstring's first line. None is imported."""
    found, here = {}, Path(__file__).parent
    for path in sorted([*here.glob("[!_]*.py"), *here.glob("*/__init__.py")]):
        module = ast.parse(path.read_bytes())
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in module.body):
            name = path.stem if path.parent == here else path.parent.name
            found[name] = (ast.get_docstring(module) or "").partition("\n")[0]
    return found


def main(words: list[str]) -> int:
    benchmarks = catalogue()
    listing = "".join(f"\n  {name:14}{about}" for name, about in benchmarks.items())
    if words[:1] in (["-h"], ["--help"]):
        print(f"{__doc__}\n{listing}")
        return 0
    name, *arguments = words if words and not words[0].startswith("-") else [DEFAULT, *words]
    if name not in benchmarks:
        print(f"There is no benchmark {name!r}. Choose from:{listing}", file=sys.stderr)
        return 2
    status: int = import_module(f"benchmarks.{name}").main(arguments)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
