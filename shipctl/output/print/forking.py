"""Running Typst in a process that was forked from one that had already run it.

Typst keeps a pool of threads. A forked child inherits the pool but not the threads, and would wait
for them for ever, so it hands its work to a new interpreter.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

from shipctl.findings import Refusal

Argument = TypeVar("Argument")
Result = TypeVar("Result")

_process_with_threads: int | None = None


def call_with_typst(function: Callable[[Argument], Result], argument: Argument) -> Result:
    global _process_with_threads
    if _process_with_threads in (None, os.getpid()):
        _process_with_threads = os.getpid()
        return function(argument)
    # Not `multiprocessing`, which does not let a pool's workers have children.
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((function, argument)),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    outcome: Result | Refusal | OSError = pickle.loads(child.stdout)
    if isinstance(outcome, Refusal | OSError):
        raise outcome
    return outcome


def _answer_parent() -> None:
    function, argument = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(argument)
    except (Refusal, OSError) as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _answer_parent()
