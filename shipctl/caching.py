"""`functools.cache`, typed to keep a function's signature. Its own stubs reject class arguments."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def cache(function: Function) -> Function:
    return cast(Function, functools.cache(function))
