"""Our own linkref, with whichever operations it exports."""

from linkref import *  # noqa: F403

LINKPROOF = {"call": "linkref.autolink"}
