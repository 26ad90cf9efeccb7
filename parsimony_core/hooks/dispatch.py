"""Finds the plugins, and is the one place that calls their hooks."""

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import Distribution, EntryPoint, entry_points
from typing import Any

import pluggy

from parsimony_core.hooks import specs
from parsimony_core.model.errors import ParsimonyError, warn, warn_once


class Offered(list[Any]):
    """The items that one plugin gave."""

    plugin = ""


_CULPRIT = "parsimony_plugin"

# Answers are read to their end inside the guard, as a lazy one fails only then.
_SHAPES: dict[str, Callable[[Any], Any]] = {
    **{f"parsimony_{x}": dict for x in ("commands", "board_columns")},
    **{
        f"parsimony_{x}": Offered
        for x in ("languages", "embeddings", "read_tasks", "read_run", "read_records", "verify")
    },
}


class _Manager(pluggy.PluginManager):
    def register(self, plugin: object, name: str | None = None) -> str | None:
        name = super().register(plugin, name)
        for hook in self.get_hookcallers(plugin) or ():
            for x in hook.get_hookimpls():
                if x.plugin is plugin:
                    guard = _guarded_wrapper if x.wrapper or x.hookwrapper else _guarded
                    x.function = partial(guard, x.plugin_name, hook.name, x.function)  # type: ignore[misc]
        return name


@contextmanager
def _signing_errors(plugin: str) -> Iterator[None]:
    """An error passes through wrappers as it is, and bears the name of the first to raise it."""
    try:
        yield
    except Exception as error:
        vars(error).setdefault(_CULPRIT, plugin)
        raise


def _guarded(plugin: str, hook: str, function: Callable[..., Any], *arguments: object) -> Any:
    with _signing_errors(plugin):
        answer = function(*arguments)
        if answer is not None and hook in _SHAPES:
            answer = _SHAPES[hook](answer)
    if isinstance(answer, Offered):
        answer.plugin = plugin
    return answer


def _guarded_wrapper(
    plugin: str, hook: str, function: Callable[..., Any], *arguments: object
) -> Generator[None, Any, Any]:
    with _signing_errors(plugin):
        return (yield from function(*arguments))


@cache
def installed() -> dict[str, EntryPoint]:
    """The entry points by name. A built-in one leaves its name to an outside namesake."""
    points = entry_points(group="parsimony")
    names = Counter(point.name for point in points)
    return {
        point.name + " (built-in)" * (names[point.name] > 1 and _is_ours(point)): point
        for point in points
    }


def is_built_in(plugin: str) -> bool:
    return plugin in installed() and _is_ours(installed()[plugin])


def _is_ours(point: EntryPoint) -> bool:
    return point.dist is not None and _package_name(point.dist) == "parsimony-core"


@cache
def _package_name(package: Distribution) -> str:
    return package.name  # reading it parses the whole of the package's description


@cache
def plugins() -> pluggy.PluginManager:
    """Every installed plugin, or those that `PARSIMONY_PLUGINS` lists by entry-point name."""
    manager = _Manager("parsimony")
    manager.add_hookspecs(specs)
    chosen = os.environ.get("PARSIMONY_PLUGINS")
    for name, point in installed().items():
        if chosen is None or point.name in chosen.split(","):
            try:
                manager.register(point.load(), name)
            except (Exception, SystemExit) as error:
                warn(f"the plugin {point.name} ({point.value}) failed to load: {error!r}")
    return manager


def ask(hook: str, report: Callable[[str], object] = warn_once, /, **arguments: object) -> Any:
    """The first answer to a hook, or the list of all, as its spec says.

    A plugin that throws is named to `report` and passed over, so that it cannot stop the others.
    Only a fault in the input that it was given stops the command.
    """
    bad_input: tuple[type[Exception], ...] = (ParsimonyError,) if arguments else ()
    if arguments.keys() & {"path", "location"}:
        bad_input += (OSError,)
    failed: list[object] = []
    caller = getattr(plugins().hook, hook)
    while True:
        try:
            return caller(**arguments)
        except bad_input:
            raise
        except Exception as error:
            if not (plugin := vars(error).pop(_CULPRIT, None)):
                raise
            report(f"the plugin {plugin} failed in {hook}: {error!r}")
        failed.append(plugins().get_plugin(plugin))
        caller = plugins().subset_hook_caller(hook, failed)
