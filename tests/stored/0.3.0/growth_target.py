"""An extractor with four faults for `growth` to find."""

import re


def find_links(text):
    if "[[[" in text:
        raise ValueError("too many brackets")
    re.search(r"^(-+)+$", text)
    "".join(re.findall("[一-鿿]", text)).encode("punycode") if text.startswith("http://") else None
    return [re.sub(r"[.,)]+$", "", link) for link in re.findall(r"https?://\S+", text)]
