"""Break each rule of the core in turn, and list the breaks that no test notices.

    uv run python -m benchmarks.mutations [FILE ...] [--tests PATH ...]

No file is changed. The core is imported with a switch at every site that its syntax tree offers. One run of the tests
shows in which of them each switch would make a difference; then each is thrown in turn, and just those are run.
"""

import argparse
import ast
import operator
import signal
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

CHECKOUT = Path(__file__).resolve().parents[1]
CORE = CHECKOUT / "ledger" / "core"
FOR_QUERIES = {"cells", "changes", "explain", "narration", "preemption", "shortage", "topics", "trials"}
"""They only serve queries, and decide no event."""

TESTS = ["tests/core/rules", "tests/core/test_access.py"]
BOUNDS = {ast.Lt: ("lt", "<="), ast.LtE: ("le", "<"), ast.Gt: ("gt", ">="), ast.GtE: ("ge", ">")}


@dataclass
class Mutant:
    file: Path
    line: int
    change: str
    tests: set[str] = field(default_factory=set)


class Switches:
    """What the rewritten core calls at each site. While none is thrown, it notes where each would have mattered."""

    def __init__(self):
        self.mutants, self.thrown, self.test = [], None, ""

    def add(self, file, node, change):
        source = ast.unparse(node).splitlines()[0]
        self.mutants.append(Mutant(file, node.lineno, f"{change}: {source[:110]}"))
        return len(self.mutants) - 1

    def broken(self, number):
        if self.thrown is None:
            self.mutants[number].tests.add(self.test)
        return number == self.thrown

    def condition(self, number, forced, value):
        return forced if bool(value) != forced and self.broken(number) else value

    def bound(self, number, name, left, right):
        return getattr(operator, name)(left, right) != (left == right and self.broken(number))

    def reasons(self, number, found):
        return [] if found and self.broken(number) else found


def switch(method, *arguments):
    nodes = [one if isinstance(one, ast.AST) else ast.Constant(one) for one in arguments]
    return ast.Call(ast.Attribute(ast.Name("_switches", ast.Load()), method, ast.Load()), nodes, [])


class Rewriter(ast.NodeTransformer):
    """Sites: a condition or a part of one, a bound, a call that gives reasons, a statement run for its effect."""

    def __init__(self, switches, file, checks):
        self.switches, self.file, self.checks, self.depth = switches, file, checks, 0

    def visit_FunctionDef(self, node):
        if any("cache" in ast.unparse(decorator) for decorator in node.decorator_list):
            return node  # a broken result would outlast its switch
        if node.returns and ast.unparse(node.returns) == "str":
            return node  # wording
        self.depth += 1
        node.body = [self.visit(statement) for statement in node.body]
        self.depth -= 1
        return node

    def visit(self, node):
        if isinstance(node, ast.JoinedStr):
            return node  # wording
        if not self.depth and not isinstance(node, ast.FunctionDef):
            return self.generic_visit(node)
        return super().visit(node)

    def _forced(self, node, *values):
        if isinstance(node, ast.Constant | ast.Tuple | ast.List):
            return node
        numbers = [self.switches.add(self.file, node, "always" if value else "never") for value in values]
        node = self.visit(node)
        for number, value in zip(numbers, values, strict=True):
            node = switch("condition", number, value, node)
        return node

    def visit_If(self, node):
        test, node.test = self._forced(node.test, False, True), ast.Constant(None)
        self.generic_visit(node).test = test
        return node

    visit_IfExp = visit_If

    def visit_comprehension(self, node):
        node.iter, node.ifs = self.visit(node.iter), [self._forced(test, True) for test in node.ifs]
        return node

    def visit_BoolOp(self, node):
        node.values = [self._forced(value, isinstance(node.op, ast.And)) for value in node.values]
        return node

    def visit_Compare(self, node):
        if len(node.ops) > 1 or type(node.ops[0]) not in BOUNDS:
            return self.generic_visit(node)
        name, other = BOUNDS[type(node.ops[0])]
        number = self.switches.add(self.file, node, f"with {other}")
        return switch("bound", number, name, self.visit(node.left), self.visit(node.comparators[0]))

    def visit_Call(self, node):
        if getattr(node.func, "attr", getattr(node.func, "id", None)) not in self.checks:
            return self.generic_visit(node)
        return switch("reasons", self.switches.add(self.file, node, "finding nothing"), self.generic_visit(node))

    def visit_Expr(self, node):
        if isinstance(node.value, ast.Constant):
            return node
        return self.visit_AugAssign(node)

    def visit_AugAssign(self, node):
        number = self.switches.add(self.file, node, "without")
        return ast.copy_location(ast.If(switch("broken", number), [ast.Pass()], [self.generic_visit(node)]), node)


class Importer:
    def __init__(self, switches, files):
        self.switches, self.files = switches, files
        self.checks = {
            node.name
            for file in CORE.rglob("*.py")
            for node in ast.walk(ast.parse(file.read_bytes()))
            if isinstance(node, ast.FunctionDef) and node.returns and ast.unparse(node.returns) == "list[Reason]"
        }

    def find_spec(self, name, path=None, target=None):
        spec = PathFinder.find_spec(name, path) if name.startswith("ledger.") else None
        if spec is None or Path(spec.origin).resolve() not in self.files:
            return None
        spec.loader = SourceFileLoader(name, spec.origin)
        spec.loader.exec_module = self._execute
        return spec

    def _execute(self, module):
        file = Path(module.__file__).resolve()
        tree = Rewriter(self.switches, file, self.checks).visit(ast.parse(file.read_bytes()))
        module._switches = self.switches
        exec(compile(ast.fix_missing_locations(tree), file, "exec"), vars(module))


class Hunt:
    """A pytest plugin that takes the place of the usual loop over tests."""

    def __init__(self, switches):
        self.switches, self.survivors, self.caught = switches, None, False

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if self.switches.thrown is not None and call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            # Describing a failure would take longer than finding it.
            self.caught, call.excinfo = True, None

    def pytest_runtestloop(self, session):
        seconds = {}
        for item in session.items:
            self.switches.test, start = item.nodeid, time.process_time()
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
            seconds[item] = time.process_time() - start
        if session.items and not session.testsfailed:
            signal.signal(signal.SIGPROF, lambda *_: pytest.fail("The break made a loop endless."))
            quickest = dict(sorted(seconds.items(), key=lambda entry: entry[1]))
            mutants = enumerate(self.switches.mutants)
            self.survivors = [one for number, one in mutants if self._survives(number, one.tests, quickest)]
        return True

    def _survives(self, number, tests, seconds):
        self.switches.thrown, self.caught = number, False
        for item in seconds:
            if item.nodeid in tests and not self.caught:
                # The limit is on CPU time, so a busy machine does not reach it.
                signal.setitimer(signal.ITIMER_PROF, 2 + 5 * seconds[item])
                runtestprotocol(item, log=False)
                signal.setitimer(signal.ITIMER_PROF, 0)
        return not self.caught


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help="files of ledger/core (default: all that decide or apply)")
    parser.add_argument("--tests", nargs="+", default=[str(CHECKOUT / path) for path in TESTS], metavar="PATH")
    options = parser.parse_args()
    files = {
        file.resolve() for file in options.files or CORE.rglob("*.py") if options.files or file.stem not in FOR_QUERIES
    }
    switches = Switches()
    sys.meta_path.insert(0, Importer(switches, files))
    hunt = Hunt(switches)
    pytest.main([*options.tests, "-n0", "-qq", "-s", "-p", "no:cacheprovider", "--timeout=0"], plugins=[hunt])
    if hunt.survivors is None or not switches.mutants:
        sys.exit("Nothing was tried: the tests must pass as they are, and must import the files to break.")
    for one in sorted(hunt.survivors, key=lambda one: (one.file, one.line)):
        print(f"{one.file.relative_to(CORE)}:{one.line}: {one.change}{'' if one.tests else '  (never mattered)'}")
    survived = Counter(one.file for one in hunt.survivors)
    print("\n| file | breaks | caught |\n| --- | --- | --- |")
    for file, count in sorted(Counter(one.file for one in switches.mutants).items()):
        print(f"| {file.relative_to(CORE)} | {count} | {count - survived[file]} |")
    print(f"| all | {len(switches.mutants)} | {len(switches.mutants) - len(hunt.survivors)} |")


if __name__ == "__main__":
    main()
