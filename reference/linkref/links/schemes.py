"""Say which word before a `:` is a scheme, and which schemes make a link (the SCHEME rules)."""

import re
import string

DEFAULT_SCHEMES = frozenset({"http", "https", "ftp", "ftps", "sftp", "ws", "wss"})
# The URL Standard's name for those whose host a browser changes.
SPECIAL_SCHEMES = frozenset({"http", "https", "ftp", "ws", "wss", "file"})
ANY_SCHEME = "*"
SCRIPT_SCHEMES = frozenset({"data", "ecmascript", "javascript", "jscript", "livescript", "mocha", "vbscript"})

# `http` and `https` may be glued to the text before them.
GLUED_SCHEME = re.compile(r"(?ai)https?\Z")
# A scheme starts with a letter, and is words that single `+`, `-` or `.` join.
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9]*+(?:[+.-][A-Za-z0-9]++)*+\Z")
_SCHEME_CHARACTERS = string.ascii_letters + string.digits + "+.-"
_MAX_SCHEME = 128  # An app's scheme may hold its whole client ID.
_INSIDE_A_WORD = re.compile("(?<=[A-Za-z0-9])|(?<=[A-Za-z0-9]_)")

# SCHEME-OPAQUE. An opaque URL has no `//`, and one of these follows its colon.
OPAQUE_START = r"[\w/?#+*%@!]"
_OPAQUE_START = re.compile(OPAQUE_START)
_KNOWN_OPAQUE = re.compile(
    r"""(?ai: acct|bitcoin|blob|callto|cid|did|ethereum|facetime|facetime-audio|filesystem|gtalk|h323|iax|jabber|jar
            | javascript|jdbc|magnet|matrix|mid|msnim|nntp|nostr|otpauth|payto|pkg|sips?|skype|smsto|snews|spotify|ssh
            | stuns?|turns|urn|vbscript|webcal|xmpp|ymsgr|(?:web\+|ms-)[a-z]+ ):
      | (?:about|aim|dns|geo|im|intent|ircs?|ldap|maps|mumble|news|pres|sms|tag|turn):  # With a capital, a label.
      | data:[a-z]+/
      | (?:fax|tel):[-+.()0-9]+[;?]
      | (?!mailto:)[a-z][-+a-z0-9]+:[-+/\w]*+\?\w+=  # No label has a query after it. """,
    re.VERBOSE,
)
# A caller who lists one of these wants its URLs with `//`. `redis:6379` is none, and `mailto:` has its own rule.
_NEVER_OPAQUE = DEFAULT_SCHEMES | {
    *("amqp", "docker", "file", "gemini", "git", "gopher", "gs", "imap", "irc", "ircs", "ldap", "mailto", "mongodb"),
    *("mqtt", "mysql", "nfs", "postgres", "postgresql", "redis", "rsync", "rtmp", "rtsp", "s3", "smb", "smtp"),
    *("socks5", "ssh", "svn", "tcp", "telnet", "udp"),
}
_WRAPS_A_URL = frozenset({"blob", "filesystem", "jar"})
_WEB_URL = re.compile("(?ai)https?://")


def is_listed(text: str, start: int, scheme: str, schemes: frozenset[str]) -> bool:
    """Return whether the scheme at `start` makes a link with `//`."""
    if scheme in schemes:
        return True
    if ANY_SCHEME not in schemes or scheme in SCRIPT_SCHEMES:
        return False
    return scheme in ("http", "https") or not _INSIDE_A_WORD.match(text, start)  # `my_app://` is no `app://`.


def is_listed_as_opaque(scheme: str, schemes: frozenset[str]) -> bool:
    """Return whether a scheme makes a link with no `//`."""
    return scheme in schemes and scheme not in _NEVER_OPAQUE


def scheme_before_slashes(text: str, floor: int, colon: int, schemes: frozenset[str]) -> str:
    """Return, in lower case, the scheme that ends at a `://`. It is empty if there is none."""
    if schemes is DEFAULT_SCHEMES and text.endswith(("https", "http"), floor, colon):  # Only for speed.
        return "https" if text[colon - 1] == "s" else "http"
    scheme = _word_before(text, floor, colon)
    if scheme in schemes or (ANY_SCHEME in schemes and scheme.endswith(("+http", "+https"))):
        return scheme
    glued = GLUED_SCHEME.search(scheme)
    return glued[0] if glued else scheme


def opaque_scheme(text: str, floor: int, colon: int, schemes: frozenset[str]) -> str:
    """Return, in lower case, the scheme that ends at a lone `:`. It is empty for a label."""
    scheme = _word_before(text, floor, colon)
    start = colon - len(scheme)
    if len(scheme) < 2 or not _OPAQUE_START.match(text, colon + 1):  # One letter names a drive.
        return ""
    if not is_listed_as_opaque(scheme, schemes) and not _KNOWN_OPAQUE.match(text, start):
        return ""
    if text[start - 1 : start].islower():  # It ends a word such as `héim`.
        return ""
    if scheme not in _WRAPS_A_URL and _WEB_URL.match(text, colon + 1):
        return ""
    return scheme


def _word_before(text: str, floor: int, colon: int) -> str:
    before = text[max(floor, colon - _MAX_SCHEME) : colon]
    found = _SCHEME.search(before, len(before.rstrip(_SCHEME_CHARACTERS)))
    return found[0].lower() if found else ""
