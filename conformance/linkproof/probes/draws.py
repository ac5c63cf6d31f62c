"""Make the seed alone decide what Hypothesis draws."""

from hypothesis.internal.conjecture import providers


def ignore_source_constants() -> None:
    """Hypothesis also draws the literals of every loaded module outside site-packages, and has no setting against it.

    With them, an edit or an import anywhere changes a seed's examples.
    """
    if hasattr(providers, "_get_local_constants"):  # Older versions collect none.
        nothing = providers.Constants()  # type: ignore[attr-defined]
        providers._get_local_constants = lambda: nothing
