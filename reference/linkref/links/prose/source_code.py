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

# The signs of code.
_CALL = r"[_A-Za-z0-9][?!]?\((?!s\))"  # `file(s)` is none.
_OPERATOR = r"[ \t][-+*/|&:!<>]?=[ \t]|[A-Za-z0-9 ]==[A-Za-z0-9 =]|[^ ]&&[^ ]"
_BRACE = "[{}]"
_STATEMENT = r"\A[ \t]*(?:return|assert|yield|import) [^ ]+\Z|\A[ \t]+return "
_COMMENT = r"\A[ \t]*(?://|/\*)|\A[ \t]+#"
_SQL = r"\b(?:SELECT|WHERE|JOIN|ORDER BY) [a-z]"
_CODE = re.compile("|".join([_CALL, _OPERATOR, _BRACE, _STATEMENT, _COMMENT, _SQL]), re.ASCII)
# In an indented line of arguments, no two words stand with only a space between them.
_ARGUMENTS = re.compile(r"(?!.*[A-Za-z] [A-Za-z])[ \t].*[,);]")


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
    if _OPENS_A_LATEX_ARGUMENT.search(before):
        before, after = before[:-1], after.removeprefix("}")
    is_in_a_string = before.count('"') % 2 == 1 and '"' in after
    if is_in_a_string and not is_constant:
        before, after = before.rpartition('"')[2].lstrip(), after.partition('"')[0]
    line = _URL.sub("", before + host + after)
    return bool(_CODE.search(line) or _ARGUMENTS.fullmatch(line))
