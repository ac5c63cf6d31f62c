"""Stop a link where Japanese or Korean writes the rest of the sentence directly onto it (STOP-PARTICLE)."""

import re

from linkref.links import table

_HIRAGANA = f"[{table.HIRAGANA_CLASS}]"
_HANGUL = f"[{table.HANGUL_CLASS}]"
_LINK_GOES_ON = "[-_/%A-Za-z0-9]"

# Titles have Hangul after a capital or a digit (`K리그`, `3월`), and either script after a delimiter.
_ANY_WORD = f"(?<=[A-Za-z0-9]){_HIRAGANA}|(?<=[a-z]){_HANGUL}"
_JAPANESE = (
    f"を|にあ[るり]|です|(?:から|まで|より|には|では|にて|など|[はがにでのとへもや])(?!{_HIRAGANA}|{_LINK_GOES_ON})"
)
_KOREAN = (
    "(?:(?:에서|에|으로|로|부터|까지)[는도]?|[을를이가은는의와과도나]|이나|이며|이고|이다|입니다|처럼|보다)"
    f"(?!{_HANGUL}|{_LINK_GOES_ON})"
)
_PARTICLE = re.compile(f"{_ANY_WORD}|{_JAPANESE}|{_KOREAN}")


def starts_particle(text: str, offset: int) -> bool:
    """Return whether the sentence goes on at this offset, after a link that is all ASCII so far."""
    return _PARTICLE.match(text, offset) is not None
