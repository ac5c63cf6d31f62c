"""Our own linkref: whichever operations it exports."""

from linkref import *  # noqa: F403
