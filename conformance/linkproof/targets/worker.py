"""The adapter around a Python function or module. Its configuration comes as JSON in argv.

It may run in the user's own environment, so it and the other worker_ files import nothing else of ours, and keep to
what Python 3.8 has.
"""

from __future__ import annotations

import json
import os
import re
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from linkproof.targets import worker_calling, worker_loading
else:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    import worker_calling
    import worker_loading

    sys.path[:] = [entry for entry in sys.path if entry != sys.path[0]]

_OUR_FILES = (__file__, worker_calling.__file__, worker_loading.__file__)


def load(config: dict[str, Any]) -> tuple[dict[str, worker_calling.Function], dict[str, Any]]:
    """Return the target's function for each operation, and the greeting."""
    operations = config["operations"]
    facts: dict[str, str]
    declared: dict[str, Any]
    if "pattern" in config:
        found, facts, declared = dict.fromkeys(operations, worker_calling.matcher(config["pattern"])), {}, {}
    else:
        module, facts = worker_loading.load_target(config)
        found = worker_loading.offered_functions(module, config)
        declared = dict(getattr(module, "LINKPROOF", {}))
    functions = {op: worker_calling.Function(function, operations[op]["sample"]) for op, function in found.items()}
    options = [(name, function) for op, function in functions.items() for name in operations[op]["options"]]
    lacking = [name for name, function in options if not function.accepts(name)]
    unnamed = {name for name, function in options if name not in function.parameters}
    return functions, {
        **facts,
        **declared,
        "ops": list(functions),
        "without": [*declared.get("without", ()), *lacking],
        "parameters": [name for name, _ in options if name not in unnamed],
    }


def report(error: BaseException) -> dict[str, str]:
    """Log the user's own frames, and return a message that is the same on every run."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename not in _OUR_FILES and "importlib" not in frame.filename]
    sys.stderr.write("".join(traceback.format_list(own[-3:])))
    return {"error": re.sub(r" at 0x[0-9a-f]+", "", f"{type(error).__name__}: {error}")}


def main() -> None:
    config = json.loads(sys.argv.pop())
    # The protocol gets private copies of the streams, so that a print() in the target is only a log line.
    requests, replies, log = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), os.dup(2)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    stderr = sys.stdout = sys.stderr
    end_of_log = config["end_of_log"].encode()

    def send(reply: dict[str, Any]) -> None:
        """Send a reply before the next case starts, so that a hang or a crash is that of the first case with none."""
        line = json.dumps(reply)
        stderr.flush()
        os.write(log, end_of_log)
        replies.write(line.encode() + b"\n")
        replies.flush()

    requests.readline()
    try:
        functions, greeting = load(config)
        send(greeting)
    except worker_loading.Misfit as misfit:
        send({**report(misfit.__cause__ or misfit), "misfit": str(misfit)})
        return
    except (Exception, SystemExit) as error:
        send(report(error))
        return
    for line in requests:
        request = json.loads(line)
        if "input_bytes" in request:  # The input follows as it is, and then a line break.
            request["input"] = requests.read(request["input_bytes"]).decode(errors="surrogatepass")
            requests.read(1)
        try:
            send({"id": request["id"], "result": functions[request["op"]].answer(request)})
        except (Exception, SystemExit) as error:
            send({"id": request["id"], **report(error)})


if __name__ == "__main__":
    main()
