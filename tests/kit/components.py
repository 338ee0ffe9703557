"""Reading Components V2 as Discord receives them."""

import re

ROW, BUTTON, MENU, TEXT_BOX, TEXT = 1, 2, 3, 4, 10


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        if "component" in component:
            yield from walk([component["component"]])


def of_type(components, kind):
    return [component for component in walk(components) if component["type"] == kind]


def text_of(components):
    return "\n".join(component["content"] for component in of_type(components, TEXT))


def as_shown(text):
    """The text with each mention of a command as Discord draws it."""
    return re.sub(r"<(/[a-z ]+):\d+>", r"\1", text)


def labels_of(components):
    return [button["label"] for button in of_type(components, BUTTON)]


def is_live(components):
    return any(":next-fight:" not in one["custom_id"] for one in of_type(components, BUTTON))


def button_id(components, verb):
    for button in of_type(components, BUTTON):
        if button["label"].startswith(verb):
            return button["custom_id"]
    raise AssertionError(f"No {verb} among {labels_of(components)}:\n{text_of(components)}")


def units(text):
    return len(text.encode("utf-16-le")) // 2


def assert_within_limits(components):
    everything = list(walk(components))
    assert len(everything) <= 40
    texts = [component["content"] for component in of_type(components, TEXT)]
    assert all(texts)
    assert sum(map(units, texts)) <= 4000
    ids = [component["custom_id"] for component in everything if "custom_id" in component]
    assert len(ids) == len(set(ids))
    assert all(len(custom_id) <= 100 for custom_id in ids)
    for row in of_type(components, 1):
        kinds = [component["type"] for component in row["components"]]
        assert kinds == [MENU] or (set(kinds) == {BUTTON} and len(kinds) <= 5)
    assert all(0 < units(label) <= 80 for label in labels_of(components))
    for menu in of_type(components, MENU):
        values = [option["value"] for option in menu["options"]]
        assert 1 <= len(values) == len(set(values)) <= 25
        assert units(menu.get("placeholder", "")) <= 150
        for option in menu["options"]:
            assert 0 < units(option["label"]) <= 100
            assert units(option.get("description", "")) <= 100
