"""Download a small file whole. Only `linkref tlds sync` and `linkproof download` use the network."""

from http.client import HTTPException, IncompleteRead
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

MAX_BYTES = 2**20
_TIMEOUT_SECONDS = 30


class FetchError(Exception):
    """A failed download. Its message is the reason, without the address."""


def fetch(url: str) -> bytes:
    try:
        # Some sites turn away urllib's own name.
        with urlopen(Request(url, headers={"User-Agent": "linkproof"}), timeout=_TIMEOUT_SECONDS) as response:
            body: bytes = response.read(MAX_BYTES + 1)
            if len(body) > MAX_BYTES:
                raise FetchError(f"it is over the limit of {MAX_BYTES // 2**20} MiB")
            response.read()  # It raises if the server promised more.
    except IncompleteRead:
        raise FetchError("the download was cut off") from None
    except HTTPError as error:
        error.close()  # It holds the connection.
        raise FetchError(str(error)) from None
    except (OSError, HTTPException, ValueError) as error:
        raise FetchError(str(error.reason if type(error) is URLError else error)) from None
    return body
