"""Write one `<a>` element. Whatever the caller gives for its attributes and its label stays text."""

import re
from collections.abc import Callable, Mapping
from html import escape

from linkref.exact_str import exact_str
from linkref.links.link import Link

Attributes = Mapping[str, object] | Callable[[Link], Mapping[str, object] | None]
Label = Callable[[Link], object]

_NAME = re.compile("[A-Za-z][-_A-Za-z0-9]*")


class AnchorWriter:
    def __init__(self, rel: str | None, attributes: Attributes | None = None, label: Label | None = None) -> None:
        if not isinstance(rel, str | None):
            raise TypeError('rel takes one string, such as "nofollow ugc"')
        if label is not None and not callable(label):
            raise TypeError("label takes a function from a Link to its text, such as lambda link: link.host")
        self._rel = exact_str(rel or "")
        self._label = label
        self._attributes_of = attributes if callable(attributes) else None
        # A bad mapping is an error at once, even in a text that has no link.
        self._fixed = self._written(None if callable(attributes) else attributes)

    def anchor(self, link: Link, content: str) -> str:
        """Return the link's element, around the HTML `content` unless the link has a label."""
        attributes = self._written(self._attributes_of(link)) if self._attributes_of else self._fixed
        label = self._label(link) if self._label else None
        return f'<a href="{escape(link.url)}"{attributes}>{content if label is None else escape(_text(label))}</a>'

    def _written(self, attributes: Mapping[str, object] | None) -> str:
        values = {"rel": self._rel} if self._rel else {}
        if attributes is not None:
            values |= _checked(attributes)
        if values.get("rel", "") != self._rel:  # A function may add to `rel`, but cannot lose its `nofollow`.
            values["rel"] = " ".join(dict.fromkeys(f"{self._rel} {values['rel']}".split()))
        return "".join(f' {name}="{escape(value)}"' for name, value in values.items())


def _checked(attributes: Mapping[str, object]) -> dict[str, str]:
    """Return the attributes to write, with their names in lower case."""
    if not isinstance(attributes, Mapping):
        raise TypeError(f'attributes are a mapping such as {{"target": "_blank"}}, not {type(attributes).__name__}')
    values = {}
    for key, value in attributes.items():
        if not isinstance(key, str) or not _NAME.fullmatch(key):
            raise ValueError(
                f"{key!r} is not the name of an attribute: use an ASCII letter, then letters, digits, - or _"
            )
        name = exact_str(key).lower()
        if name == "href":
            raise ValueError("attributes cannot set href, which is always the link's url")
        if name.startswith("on"):
            raise ValueError(f"attributes cannot set {name}, since a browser runs the value of an event handler")
        if value is not None and value is not False:
            values[name] = "" if value is True else _text(value)
    return values


def _text(value: object) -> str:
    return exact_str(str(value))
