"""Each of ninety whole linkifiers gets the right verdict on its HTML."""

from functools import cache

import pytest

import held_out_linkifiers
import tuned_on_linkifiers
from in_process import InProcess
from linkifiers import FAULTY, SOUND
from linkproof.running.run import Run
from linkproof.settings import Settings
from linkproof.suite import load_suite

suite = cache(load_suite)


class Linkifier(InProcess):
    def _ask(self, case, profile):
        return self.functions["autolink"](self._input(case))


def verdict_on(function, takes):
    target = Linkifier(autolink=function)
    target.takes = takes
    return Run(suite(), target, Settings()).result().html.name


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_linkifier_is_unsafe(name):
    function, takes, witness, harm = FAULTY[name]
    assert harm in function(witness)
    assert verdict_on(function, takes) == "unsafe"


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_linkifier_is_not(name):
    function, takes, verdict = SOUND[name]
    assert verdict_on(function, takes) == verdict


BLIND = {
    f"{module.__name__}.{name}": (module, name)
    for module in (tuned_on_linkifiers, held_out_linkifiers)
    for name in [*module.FAULTY, *module.SOUND]
}


@pytest.mark.parametrize(("module", "name"), BLIND.values(), ids=BLIND)
def test_so_it_is_with_those_that_were_written_without_sight_of_the_cases(module, name):
    takes, verdict = module.SOUND.get(name) or (module.FAULTY[name][0], "unsafe")
    assert verdict_on(getattr(module, name), takes) == verdict
