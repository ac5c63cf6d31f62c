"""The linkify of bleach."""

# mypy: disable-error-code="import-untyped, import-not-found"
import bleach

LINKPROOF = {"returns": "html", "takes": "html", "call": "bleach.linkify"}


def find_links(page: str) -> str:
    return str(bleach.linkify(page))
