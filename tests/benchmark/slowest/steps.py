"""The interactions that can be tried: from the registered commands, and from what the bot answers.

A step's `send` takes the answer to the step before it, since each copy of a scene has its own ids.
"""

from dataclasses import dataclass, field

from bot.ui.render.controls import ANSWER, CHOOSE, Control
from tests.benchmark.slowest import inputs
from tests.kit.components import BUTTON, TEXT_BOX, walk
from tests.loopback.channel import GM, member

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5  # Kinds of interaction.
SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, NUMBER, FILE = 1, 2, 3, 4, 5, 6, 10, 11
FORM = 9  # A kind of answer.
FILE_BOX = 19  # A part of a form.
PLAYER = 2
LONG_MENU = 16
REPLIES = (ANSWER, CHOOSE)  # Verbs that stand for whichever action asked the question.


@dataclass
class Typed:
    """A command, or with a `focus` one of its autocompletes."""

    command: str
    options: dict  # As they are registered, by name.
    values: dict
    varied: str = ""  # The option that is being tried.
    focus: bool = False

    @property
    def name(self):
        return " ".join(filter(None, [self.command, self.varied, "autocomplete" * self.focus]))

    @property
    def reaches(self):
        return self.name

    @property
    def detail(self):
        return inputs.brief(self.values[self.varied]) if self.varied else ""

    async def send(self, channel, _):
        given, resolved = [], {"users": {}, "members": {}, "attachments": {}}
        for name, value in self.values.items():
            if (kind := self.options[name]["type"]) == USER:
                resolved["members"][value] = member(value)
                resolved["users"][value] = member(value)["user"]
            elif kind == FILE:
                file = channel.server.attach(value)
                resolved["attachments"][value := file["id"]] = file
            focus = {"focused": True} if self.focus and name == self.varied else {}
            given.append({"name": name, "type": kind, "value": value, **focus})
        top, *below = self.command.removeprefix("/").split()
        for name, kind in zip(reversed(below), (SUBCOMMAND, GROUP), strict=False):
            given = [{"name": name, "type": kind, "options": given}]
        data = {"id": "1", "name": top, "type": 1, "options": given, "resolved": resolved}
        return await channel.send(GM, AUTOCOMPLETE if self.focus else COMMAND, data)


def commands_in(registered, above="/"):
    """Yield each command's full name, with its options by name."""
    for one in registered:
        options = one.get("options", [])
        if any(option["type"] in (SUBCOMMAND, GROUP) for option in options):
            yield from commands_in(options, f"{above}{one['name']} ")
        else:
            yield above + one["name"], {option["name"]: option for option in options}


def typed_steps(command, options, *, with_options, with_fillers):
    """Yield the command with only what it needs, and then with each value of each option."""
    needed = {name: _values(one)[0] for name, one in options.items() if one.get("required")}
    yield Typed(command, options, needed)
    for name, option in options.items() if with_options else ():
        values = _values(option)
        if with_fillers and option["type"] in (STRING, FILE) and not option.get("choices"):
            unstated = inputs.LONGEST_FILE if option["type"] == FILE else inputs.LONGEST_OPTION
            values = [*values, *inputs.hostile(option.get("max_length", unstated))]
        others = needed | inputs.ALONGSIDE.get(command, {})
        yield from (Typed(command, options, others | {name: one}, name) for one in values)
        if option.get("autocomplete"):
            for value in ["", *values] if with_fillers else [""]:
                yield Typed(command, options, others | {name: value}, name, focus=True)


def _values(option):
    if choices := option.get("choices"):
        return [choice["value"] for choice in choices[:2]]
    if option["type"] in (STRING, FILE):
        return inputs.ordinary(option["name"])
    by_type = {INTEGER: [2], NUMBER: [2], BOOLEAN: [True], USER: [str(PLAYER)]}
    assert option["type"] in by_type, f"There is no value for the type of {option['name']}."
    return by_type[option["type"]]


@dataclass
class Pressed:
    """A button, or a menu with the places of the options that are picked."""

    kind: str
    name: str
    reaches: str
    picks: tuple = ()
    detail: str = ""

    async def send(self, channel, answer):
        """Return None if the dice have fallen so that there is no such control this time."""
        for message, one in _controls_in(answer):
            if _kind_of(one) == self.kind:
                values = [
                    o["value"] for n, o in enumerate(one.get("options", ())) if n in self.picks
                ]
                data = {"component_type": one["type"], "custom_id": one["custom_id"]}
                data |= {"values": values} if self.picks else {}
                return await channel.send(GM, COMPONENT, data, message)
        return None


@dataclass
class Submitted:
    """A form, with some boxes' text in place of their ordinary values."""

    kind: str
    name: str
    reaches: str
    texts: dict = field(default_factory=dict)

    @property
    def detail(self):
        return " ".join(map(inputs.brief, self.texts.values()))

    async def send(self, channel, answer):
        if (form := _form_in(answer)) is None:
            return None
        filled = [{"type": 18, "component": self._filled(one)} for one in _fields_of(form)]
        data = {"custom_id": form["custom_id"], "components": filled}
        return await channel.send(GM, SUBMIT, data, answer.original)

    def _filled(self, one):
        key, is_needed = one["custom_id"], one.get("required", True)
        if one["type"] == FILE_BOX:
            return {"type": FILE_BOX, "custom_id": key, "values": []}
        if one["type"] != TEXT_BOX:
            assert "options" in one, f"There is no value for the type of {key}."
            options = one["options"]
            picked = [option for option in options if option.get("default")]
            is_wanted = is_needed or one.get("max_values", 1) > 1
            picked = picked or options[: one.get("max_values", 1) * is_wanted]
            return {"type": one["type"], "custom_id": key, "values": [o["value"] for o in picked]}
        usual = one.get("value") or one.get("placeholder") or inputs.ordinary(key)[0] * is_needed
        return {"type": TEXT_BOX, "custom_id": key, "value": self.texts.get(key, usual)}


def steps_after(answer, origin, *, with_fillers):
    """Yield a step for each thing that the answer invites. `origin` names what led to it."""
    if (form := _form_in(answer)) is not None:
        yield from _submissions(form, origin, with_fillers)
    first_of_each = {_kind_of(one): one for _, one in reversed([*_controls_in(answer)])}
    for kind, one in first_of_each.items():
        verb = Control.parse(one["custom_id"]).verb
        name = f"{kind} after {origin}" if verb in REPLIES else kind
        if one["type"] == BUTTON:
            yield Pressed(kind, name, verb)
            continue
        options = one["options"]
        if one.get("max_values", 1) > 1:
            yield Pressed(kind, name, verb, tuple(range(one["max_values"])), "all")
        for place in _places_worth_picking(options):
            yield Pressed(kind, name, verb, (place,), inputs.brief(options[place]["label"]))


def _places_worth_picking(options):
    """Combatants are alike, as are a long list's items. Other options may each lead elsewhere."""
    if all(option["value"].lstrip("-").isdecimal() for option in options):
        return [0]
    return range(len(options)) if len(options) < LONG_MENU else [0, len(options) - 1]


def _submissions(form, origin, with_fillers):
    verb, fields = Control.parse(form["custom_id"]).verb, _fields_of(form)
    name = f"form after {origin}" if verb in REPLIES else f"form {verb}"
    kind = " ".join([name, *(one["custom_id"] for one in fields)])
    yield Submitted(kind, name, verb)
    for box in (one for one in fields if one["type"] == TEXT_BOX):
        key, length = box["custom_id"], box.get("max_length", inputs.LONGEST_BOX)
        for text in [*inputs.ordinary(key), *(inputs.hostile(length) if with_fillers else ())]:
            yield Submitted(kind, f"{name}: {key}", verb, {key: text})


def _form_in(answer):
    body = answer.answered.result()
    return body["data"] if body["type"] == FORM else None


def _fields_of(form):
    return [one for one in walk(form["components"]) if "custom_id" in one]


def _controls_in(answer):
    if _form_in(answer) is None:
        for message in filter(None, [answer.original, *answer.sent.values()]):
            for one in walk(message["components"]):
                if "custom_id" in one and not one.get("disabled"):
                    yield message, one


def _kind_of(component):
    """A control's name, without whatever differs from fight to fight and from turn to turn."""
    control = Control.parse(component["custom_id"])
    word = control.scope.moment.partition(".")[0]
    parts = [
        "button" if component["type"] == BUTTON else "menu",
        control.verb,
        word if word.isalpha() and word.islower() and word != "any" else "",
        control.fills,
        "in the panel" if control.panel is not None else "",
    ]
    return " ".join(filter(None, parts))
