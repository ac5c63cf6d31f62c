"""Print a row for each extractor, and then how many were judged rightly."""

import sys

from linkproof.growth.families import families_of
from linkproof.growth.measuring import measure
from linkproof.growth.search import Search
from linkproof.growth.stopwatch import Stopwatch
from linkproof.targets import TargetSpec, start_target
from linkproof.targets.pool import TargetPool
from stalls import extractors, held_out


def is_judged_rightly(name: str) -> bool:
    witness = extractors.WITNESSES.get(name)
    module = extractors if name in extractors.WITNESSES else held_out
    with start_target(TargetSpec(f"{module.__file__}:{name}")) as target:
        watch = Stopwatch(TargetPool(target, {"links": "prose"}), "links")
        if witness and measure(watch, witness).kind in ("linear", "error"):
            print(f"WRONG {name}: its witness is not slow")
            return False
        search = Search(watch)
        search.run(families_of("links"), goes_on=lambda: not search.has_failed)
    found = [one for one in search.groups() if one.is_slow]
    is_right = bool(found) == bool(witness or name in held_out.SLOW) and all(
        one.growth.kind != "error" for one in found
    )
    what = f"{found[0].growth.kind} on {found[0].family.name}" if found else "linear"
    print(f"{'right' if is_right else 'WRONG'} {name}: {what}, after {len(search.tried):,} families", flush=True)
    return is_right


if __name__ == "__main__":
    rights = [
        is_judged_rightly(name) for name in sys.argv[1:] or [*extractors.WITNESSES, *held_out.SLOW, *held_out.SOUND]
    ]
    print(f"{sum(rights)} of {len(rights)} judged rightly")
    sys.exit(not all(rights))
