"""The link profiles, by name."""

from linkref.links.hooks import Profile
from linkref.links.prose.profile import Prose

PROFILES: dict[str, Profile] = {"prose": Prose(), "uts58": Profile()}


def profile_named(name: str) -> Profile:
    if name not in PROFILES:
        raise ValueError(f"unknown link profile {name!r}: use 'prose' or 'uts58'")
    return PROFILES[name]
