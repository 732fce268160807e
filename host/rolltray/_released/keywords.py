"""Lets a function be called with the names that its parameters had in a release."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any


def with_old_keywords(function: Callable[..., Any], **new_by_old: str) -> Callable[..., Any]:
    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        return function(*values, **{new_by_old.get(key, key): each for key, each in named.items()})

    signature, old = inspect.signature(function), {new: old for old, new in new_by_old.items()}
    parameters = [p.replace(name=old.get(p.name, p.name)) for p in signature.parameters.values()]
    call.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return call
