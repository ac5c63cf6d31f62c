"""Keep a subclass of `str` from changing what its characters mean."""


def exact_str(text: str) -> str:
    """Return the characters as a built-in `str`.

    Jinja's `Markup` escapes what is joined to it and marks its slices as safe. `str()` leaves Django's `SafeString` as
    it is.
    """
    return str.__str__(text)
