"""All that a walk must reach, gathered from the registered commands and from the source."""

import sys

import bot.client  # noqa: F401 (it imports every module that declares a verb)
from bot.engine.contract.offers import Verb
from bot.engine.systems import PRESETS
from bot.ui.render import controls, panel
from cogs.base import BaseCog
from tests.benchmark.slowest.steps import commands_in


def declared(registered):
    """The names of commands, options and autocompletes, and the keys of verbs."""
    return {*_typed(registered), *_verbs()}


def _typed(registered):
    for command, options in commands_in(registered):
        yield command
        for name, option in options.items():
            yield f"{command} {name}"
            if option.get("autocomplete"):
                yield f"{command} {name} autocomplete"


def _verbs():
    yield from controls._OWN
    yield from (verb.key for preset in PRESETS.values() for verb in preset.system.verbs)
    modules = [module for name, module in sys.modules.items() if name.startswith(("bot.", "cogs."))]
    for value in (one for module in modules for one in vars(module).values()):
        if isinstance(value, Verb):
            yield value.key
        elif isinstance(value, type) and BaseCog in value.__mro__:
            yield from value.verbs
        elif isinstance(value, str) and value.startswith(panel.PREFIX) and value != panel.PREFIX:
            yield value
