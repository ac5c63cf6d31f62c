"""Ten slow extractors and four sound ones, written without sight of the inputs of `growth`."""

import re

URL = re.compile(r"https?://[^\s<>\"]+")
PUNCTUATION = ".,;:!?'"
SCHEMES = ("http://", "https://")


def _urls(text):
    """Yield (start, link) for each web address, without its final punctuation."""
    for match in URL.finditer(text):
        yield match.start(), match.group().rstrip(PUNCTUATION)


def emails_and_urls(text):
    """Slow: the unanchored local part of an address is rescanned from every start in a long word."""
    pattern = r"https?://[^\s<>\"]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    return [link.rstrip(PUNCTUATION) for link in re.findall(pattern, text)]


def www_hosts(text):
    """Slow: an optional hyphen between repeated runs lets a host label split in exponentially many ways."""
    pattern = r"\b(?:https?://|www\.)(?:(?:[a-z0-9]+-?)+\.)+[a-z]{2,24}(?:/[^\s<>\"]*)?"
    return [link.rstrip(PUNCTUATION) for link in re.findall(pattern, text, re.I)]


def balanced_trim(text):
    """Slow: the trimming loop recounts all parentheses for each closing one it removes."""
    links = []
    for _, link in _urls(text):
        while link[-1] in PUNCTUATION or (link[-1] == ")" and link.count(")") > link.count("(")):
            link = link[:-1]
        links.append(link)
    return links


def unique_links(text):
    """Slow: de-duplication searches a list of all the distinct links found so far."""
    links = []
    for _, link in _urls(text):
        if link not in links:
            links.append(link)
    return links


def outside_anchors(text):
    """Slow: each link looks back through all the text before it for an open anchor tag."""
    links = []
    for start, link in _urls(text):
        before = text[:start].lower()
        if before.rfind("<a ") <= before.rfind("</a>"):
            links.append(link)
    return links


def markdown_targets(text):
    """Slow: each unclosed square bracket scans to the end of its paragraph for a partner."""
    links = []
    target = re.compile(r"\(([^\s()]{1,2000})\)")
    for paragraph in text.split("\n\n"):
        for opener in re.finditer(r"\[", paragraph):
            depth = 0
            for index in range(opener.start(), len(paragraph)):
                depth += (paragraph[index] == "[") - (paragraph[index] == "]")
                if depth == 0:
                    match = target.match(paragraph, index + 1)
                    if match:
                        links.append(match.group(1))
                    break
    return links + [link for start, link in _urls(text) if text[max(start - 2, 0) : start] != "]("]


def outside_code(text):
    """Slow: every link is checked for overlap against every code span."""
    spans = [match.span() for match in re.finditer(r"`[^`\n]+`", text)]
    return [link for start, link in _urls(text) if not any(low <= start < high for low, high in spans)]


def suffix_trim(text):
    """Slow: an end-anchored trimming pattern is retried all along a run of punctuation inside a link."""
    return [re.sub(r"[.,;:!?']+$", "", link) for link in URL.findall(text)]


def decoded_links(text):
    """Slow: escaped ampersands are decoded until nothing changes, one layer for each pass over the link."""
    links = []
    for _, link in _urls(text):
        while True:
            link, changes = re.subn(r"&(?:amp|#38|#x26);", "&", link, flags=re.I)
            if not changes:
                break
        links.append(link)
    return links


def validated_hosts(text):
    """Slow: a rejected candidate is read to its end, then the search resumes just after its scheme."""
    links = []
    host = re.compile(r"https?://[\w-]{1,63}\.\w")
    position = 0
    while match := URL.search(text, position):
        if host.match(text, match.start()):
            links.append(match.group().rstrip(PUNCTUATION))
            position = match.end()
        else:
            position = match.start() + len("http://")
    return links


def plain_urls(text):
    """Sound: one pattern with a fixed prefix and nothing to backtrack for."""
    return [link for _, link in _urls(text)]


def unique_words(text):
    """Sound: one split into words, with de-duplication by hashing."""
    words = (word.lstrip("(<[\"'").rstrip(PUNCTUATION + ')>]"') for word in text.split())
    return list(dict.fromkeys(word for word in words if word.startswith((*SCHEMES, "www."))))


def counted_trim(text):
    """Sound: parentheses are counted once, and trimming only moves an index."""
    links = []
    for _, link in _urls(text):
        surplus = link.count(")") - link.count("(")
        end = len(link)
        while link[end - 1] in PUNCTUATION or (link[end - 1] == ")" and surplus > 0):
            surplus -= link[end - 1] == ")"
            end -= 1
        links.append(link[:end])
    return links


def scheme_table(text):
    """Sound: linear but slow, as a fixed table of schemes is compared at every character."""
    names = """https http ftps ftp sftp ssh git svn ircs irc wss ws file smb nfs afp ldaps ldap rtsp rtmp mms
        nntp telnet gopher gemini webcal feed imaps imap pop smtp vnc rdp rsync redis mysql postgres amqp ipfs s3"""
    prefixes = [name + "://" for name in names.split()]
    links = []
    start = None
    for index, character in enumerate(text + " "):
        hits = [prefix for prefix in prefixes if text[index : index + len(prefix)].lower() == prefix]
        if start is None and hits:
            start = index
        elif start is not None and (character.isspace() or character in '<>"'):
            links.append(text[start:index].rstrip(PUNCTUATION))
            start = None
    return links


SLOW = {
    "emails_and_urls": lambda n: "a" * n,
    "www_hosts": lambda n: "http://" + "a" * n,
    "balanced_trim": lambda n: "http://a.co/" + ")" * n,
    "unique_links": lambda n: "".join(f"http://{i:05x}.co " for i in range(n)),
    "outside_anchors": lambda n: "http://a.co " * n,
    "markdown_targets": lambda n: "[" * n,
    "outside_code": lambda n: "`x` http://a.co " * n,
    "suffix_trim": lambda n: "http://a.co/" + "." * n + "a",
    "decoded_links": lambda n: "http://a.co/?a=1&" + "amp;" * n + "b=2",
    "validated_hosts": lambda n: "http://" * n,
}
SOUND = ["plain_urls", "unique_words", "counted_trim", "scheme_table"]
