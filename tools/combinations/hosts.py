"""Families of valid hosts, ports and addresses. Each is a link because of how it was built."""

from collections.abc import Iterable, Iterator
from itertools import product
from string import ascii_letters, digits

from combinations.packs import Either, Line, Pack, marked

_FRAMES = ("https://□", "http://□/a", "www.□", "□", "□/a", "ann@□")
_COUNTRIES = """
    ac ad ae af ag ai al am ao aq ar as at au aw ax az ba bb bd be bf bg bh bi bj bm bn bo br bs bt bw by bz ca cc cd cf
    cg ch ci ck cl cm cn co cr cu cv cw cx cy cz de dj dk dm do dz ec ee eg er es et eu fi fj fk fm fo fr ga gd ge gf gg
    gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn hr ht hu id ie il im in io iq ir is it je jm jo jp ke kg kh ki km kn
    kp kr kw ky kz la lb lc li lk lr ls lt lu lv ly ma mc md me mg mh mk ml mm mn mo mp mq mr ms mt mu mv mw mx my mz na
    nc ne nf ng ni nl no np nr nu nz om pa pe pf pg ph pk pl pm pn pr ps pt pw py qa re ro rs ru rw sa sb sc sd se sg sh
    si sk sl sm sn so sr ss st sv sx sy sz tc td tf tg th tj tk tl tm tn to tr tt tv tw tz ua ug uk us uy uz va vc ve vg
    vi vn vu wf ws ye yt za zm zw
"""
# Each of these starts with a shorter TLD, at which a pattern may stop.
_LONGER_TLDS = "company community computer network organic education info international coop museum design media travel"


def _framed(names: Iterable[str], frames: Iterable[str] = _FRAMES) -> list[Line]:
    return [marked(frame.replace("□", name)) for name, frame in product(names, frames)]


def hosts() -> Iterator[Pack]:
    shapes = ["".join(shape) for length in (1, 2, 3, 4) for shape in product("a1-", repeat=length)]
    labels = [shape for shape in shapes if "-" not in (shape[0], shape[-1])]
    for place, name in {"first": "□.example.com", "second": "shop.□.com", "only": "□.com"}.items():
        names = [name.replace("□", label) for label in labels]
        why = f"Every short order of letters, digits and hyphens, as the {place} label"
        yield Pack(f"label-{place}", "HOST-BARE", why, _framed(names, ("https://□/a", "www.□", "□", "ann@□")), "should")
    names = [label for label in labels if not label.isdigit()]
    yield Pack(
        "one-label", "HOST-ANY", "Every such label as a whole host", _framed(names, ("http://□", "http://□:80/a"))
    )
    names = [f"shop.{label}" for label in labels if not label.isdigit()]
    yield Pack(
        "last-label", "HOST-ANY", "Every such label in place of a TLD", _framed(names, ("http://□", "http://□/a"))
    )
    names = [f"{char}x{char}.com" for char in ascii_letters + digits]
    yield Pack("ascii", "HOST-BARE", "Each ASCII letter and digit in a host", _framed(names, ("https://□", "□")))
    names = [f"{'a' * length}.com" for length in (15, 16, 31, 32, 33, 62, 63)]
    names += [f"{'a.' * number}example.com" for number in (3, 5, 9, 17, 40)]
    yield Pack("lengths", "HOST-VALID", "Long labels, and many of them", _framed(names))
    words = ("www", "www2", "ftp", "http", "https", "mailto", "com", "co", "localhost", "xn", "file", "1", "255")
    names = [shape.replace("□", word) for word in words for shape in ("□.example.com", "□.□.com", "a□.com", "□-a.com")]
    names += ["example.com.au", "example.com.example.org", "192.0.2.1.example.com", "192-0-2-1.example.com"]
    frames = ("https://□", "□", "ann@□")
    yield Pack(
        "like-syntax", "HOST-BARE", "Labels that look like another piece of a link", _framed(names, frames), "should"
    )
    names = [f"ab.{tld}" for tld in _COUNTRIES.split()]
    why = "Each country's TLD"
    yield Pack("countries", "HOST-BARE", why, _framed(names, ("https://□", "www.□")), most_lines=len(names))
    names = [f"example.{tld}" for tld in _LONGER_TLDS.split()]
    frames = ("https://□", "www.□", "□/a", "ann@□")
    yield Pack("longer-tlds", "HOST-BARE", "A TLD that starts with a shorter one", _framed(names, frames))
    names = [f"{label}.{tld}" for label in ("example", "Example", "EXAMPLE") for tld in ("com", "Com", "COM")]
    frames = (*_FRAMES, "HTTP://□", "Https://□/A", "WWW.□", "Www.□", "ANN@□")
    yield Pack(
        "capitals", "HOST-BARE", "Capitals in the scheme, the host and the TLD", _framed(names, frames), "should"
    )
    yield from _ports_and_numbers()


def _ports_and_numbers() -> Iterator[Pack]:
    origins = ("https://example.com", "www.example.com", "example.com", "http://localhost", "http://192.0.2.1")
    ports = (1, 8, 21, 80, 443, 999, 1000, 8080, 9999, 10000, 59999, 60000, 64999, 65499, 65529, 65535)
    links = [f"{origin}:{port}{tail}" for origin in origins for port in ports for tail in ("", "/a")]
    links += [f"{origin}:8080{tail}" for origin in origins for tail in ("/", "?a=1", "#a", "/:80")]
    yield Pack("ports", "HOST-PORT", "Ports of each length, before each part", map(marked, links), "should")
    lines = [f"⸠{origin}⸡:{word}" for origin in origins[:3] for word in ("", " 80", "see", ":", "-)", "(", ")")]
    yield Pack("no-port", "HOST-PORT", "A colon that no digit follows ends the link", lines, "should")

    edges = (0, 1, 9, 10, 99, 100, 199, 200, 249, 250, 255)
    quads = [".".join(str(edge if at == place else 192) for at in range(4)) for place in range(4) for edge in edges]
    yield Pack(
        "ipv4", "HOST-IPV4", "Each range of each number of an address", _framed(quads, ("http://□", "http://□/a", "□"))
    )
    quads = [
        ".".join(str(big if at == place else 192) for at in range(4)) for place in range(4) for big in (256, 300, 1000)
    ]
    yield Pack("no-ipv4", "HOST-IPV4", "A number above 255 makes no address", quads)
    hosts = ["1.2.3.4.5", "1.2.3.4.5.6", "1.2.3.4567", "1.2.3.256", "256.2.3.4", "1.2.333.4", "1234.2.3.4"]
    lines = [frame.replace("□", host) for host in hosts for frame in ("□", "http://□", "http://□/a", "http://□:80")]
    yield Pack("bad-ipv4", "HOST-IPV4", "Too many numbers, or too large a one, with and without a scheme", lines)
    tails = ("/a.com", "/a.zip", "/?to=example.org", "/ann@example.org", ":8080/www.example.org/", "#a.io")
    links = [f"http://{host}{tail}" for host in ("192.0.2.1", "localhost", "[::1]") for tail in tails]
    yield Pack("tld-in-the-tail", "HOST-ANY", "A host with no TLD, and a TLD after it", map(marked, links))
    groups = ["2001", "db8", "0", "A", "ff", "1", "abcd", "7"]
    short = [f"{':'.join(groups[:start])}::{':'.join(groups[end:])}" for start in range(7) for end in (start + 2, 8)]
    names = [f"[{address}]" for address in (":".join(groups), *short, "::1", "::ffff:192.0.2.1")]
    yield Pack(
        "ipv6", "HOST-ANY", "Each way to shorten an IPv6 address", _framed(names, ("http://□", "http://□:8080/a"))
    )
    schemes = [case(scheme) for scheme in ("ftp", "ftps", "sftp", "ws", "wss") for case in (str.lower, str.upper)]
    links = [f"{scheme}://example.com{tail}" for scheme in schemes for tail in ("", "/a", ":21/a?b=1")]
    yield Pack("schemes", "SCHEME", "Each other scheme, in either case", map(marked, links))
    why = "A URL with an unlisted scheme is linked whole or not at all"
    with_marks = ("s3", "git+ssh", "chrome-extension", "x-a-b", "iris.beep", "web+a")
    for variant, unlisted in {(): ("a", "ab", "averyverylongscheme"), ("bare", "either"): with_marks}.items():
        urls = [f"{scheme}://example.com{tail}" for scheme in unlisted for tail in ("", "/a")]
        yield Pack("unlisted-schemes", "SCHEME", why, (Either(url, marked(url)) for url in urls), variant=variant)
    users = ["ann", "ann:pw", "ann:", "a-b_c:1", "ann%40x:p%3Aw", *(f"ann:p{mark}w" for mark in "!$&*+,;=~-_")]
    urls = [f"https://{user}@example.com{tail}" for user in users for tail in ("", ":8080/a")]
    yield Pack(
        "credentials",
        "HOST-USERINFO",
        "Credentials are linked whole or not at all",
        (Either(marked(url), url) for url in urls),
    )


def addresses() -> Iterator[Pack]:
    shapes = ["".join(shape) for length in (1, 2, 3, 4) for shape in product("a1.-_+", repeat=length)]
    locals_ = [shape for shape in shapes if shape[0].isalnum() and shape[-1] != "." and ".." not in shape]
    why = "Every short order of letters, digits, dots, hyphens, underscores and plus signs in a local part"
    yield Pack("local", "MAIL-LOCAL", why, _framed(locals_, ["□@example.com"]))
    for variant, marks in {(): "!$%'^~", ("bare",): "#"}.items():
        lines = _framed(marks, ["ann□lee@example.com"])
        yield Pack("rare-marks", "MAIL-LOCAL", "Each rarer mark in a local part", lines, variant=variant)
    for variant, marks in {(): "=&{}*|`", ("bare", "mail", "either"): "/?"}.items():
        lines = [Either(f"ann{mark}⸠lee@example.com⸡", f"⸠ann{mark}lee@example.com⸡") for mark in marks]
        yield Pack("markup-marks", "MAIL-LOCAL", "A mark that may part a word from an address", lines, variant=variant)
    words = (
        "www",
        "www.ann",
        "http",
        "ann.com",
        "ann.co.uk",
        "example.com",
        "mailto",
        "192.0.2.1",
        "a" * 64,
        "a.b.c.d.e",
    )
    lines = _framed(words, ("□@example.com", "mailto:□@example.com", "□+tag@mail.example.co.uk"))
    yield Pack("like-a-host", "MAIL-LOCAL", "A local part that looks like a piece of a link", lines, "should")
    frames = ("①,②", "①;②", "①, ②", "<①>,<②>", "Ann <①>; Bo <②>", '"①" <②>', "To:① Cc:②", "①(②)")
    lines = [
        frame.replace("①", f"⸠ann{number}@example.com⸡").replace("②", f"⸠bo{number}@example.org⸡")
        for number, frame in enumerate(frames)
    ]
    yield Pack("lists", "MAIL-END", "Two addresses, as mail headers list them", lines, "should")
