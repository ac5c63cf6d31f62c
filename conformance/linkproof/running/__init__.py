"""One run of `check`: select the cases, ask the target, judge, gate and diagnose."""
