"""Say whether a doubtful host is a member in source code, such as the `user.id` of `print(user.id)` (BARE-CODE).

It looks for signs of code in the host's line. First it takes out of that line what would only look like code: the
brackets of other URLs, and all that is outside the string in which the host stands.
"""

import re

from linkref.links.table import WHITE_SPACE

_REACH = 80
_QUOTES = ('"', "'", "`")
_CAMEL_CASE = re.compile(r"(?:\A|\.)[a-z]{2,}[A-Z]")

# What is taken out of the line.
_URL = re.compile(f"://[^{WHITE_SPACE}]*")
_OWN_PARTS = re.compile(rf"\A(?::[0-9]+)?[?#][^{WHITE_SPACE}]+")
_OPENS_A_LATEX_ARGUMENT = re.compile(r"(?:\A|\\[A-Za-z]+)\{\Z")

# The signs of code anywhere in a line. Each starts with one plain character, which `re` skips to quickly.
_CALL = r"\((?:(?<=\w.)|(?<=\w[?!].))(?!s\))"  # `file(s)` is none.
_ASSIGNMENT = r"=(?:(?<=[ \t].)|(?<=[ \t][-+*/|&:!<>].))[ \t]"
_OPERATOR = r"==(?<=[A-Za-z0-9 ]..)[A-Za-z0-9 =]|&&(?<=[^ ]..)[^ ]"
_BRACE = r"\{|\}"
_SQL = "|".join(rf"{word}(?<=\b{word}) [a-z]" for word in ("SELECT", "WHERE", "JOIN", "ORDER BY"))
_CODE = re.compile("|".join([_CALL, _ASSIGNMENT, _OPERATOR, _BRACE, _SQL]), re.ASCII)

# The signs of code at the start of a line.
_STATEMENT = r"[ \t]*(?:return|assert|yield|import) [^ ]+\Z|[ \t]+return "
_COMMENT = r"[ \t]*(?://|/\*)|[ \t]+#"
# In an indented line of arguments, no two words stand with only a space between them.
_ARGUMENTS = r"(?=[ \t].*[,);]\Z)(?!.*[A-Za-z] [A-Za-z])"
_LINE_OF_CODE = re.compile("|".join([_STATEMENT, _COMMENT, _ARGUMENTS]))


def stands_in_code(text: str, start: int, end: int) -> bool:
    host = text[start:end]
    before = text[max(start - _REACH, 0) : start].rpartition("\n")[2]
    after = text[end : end + _REACH].partition("\n")[0].rstrip("\r")
    is_constant = host.isupper()  # It may be, say, an instruction's name in a table.
    is_quoted = before.endswith(_QUOTES) and after.startswith((before[-1], ":"))
    if is_quoted and not is_constant:
        return False
    if _CAMEL_CASE.search(host):
        return True

    after = _OWN_PARTS.sub("", after)
    if before.endswith("{") and _OPENS_A_LATEX_ARGUMENT.search(before):
        before, after = before[:-1], after.removeprefix("}")
    is_in_a_string = before.count('"') % 2 == 1 and '"' in after
    if is_in_a_string and not is_constant:
        before, after = before.rpartition('"')[2].lstrip(), after.partition('"')[0]
    line = _URL.sub("", before + host + after)
    return bool(_CODE.search(line) or _LINE_OF_CODE.match(line))
