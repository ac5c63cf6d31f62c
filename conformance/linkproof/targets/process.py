"""Run a child process that may hang, flood or fork, at a bounded cost in time and memory.

    process = Process(argv, cwd, tag, Watcher(), end_of_log=b"")
    process.send([request])                # This never blocks. What the pipe cannot take yet is queued.
    reply = process.read_line(timeout=5)   # This raises Broken if the child dies, stalls or writes too much.
    process.close()

No thread is needed. While a reply is awaited, `_pump` writes stdin and reads both stdout and stderr, so a full pipe
cannot block either side. Only the tail of stderr is kept.

No process outlives the run. The child leads a process group, which is killed whole. A `Watcher` kills that group if
we are killed first. And `end_strays` finds descendants that left the group by a tag in their environment.
"""

import contextlib
import os
import select
import signal
import subprocess
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from linkproof.model.case import Fault

MAX_REPLY_BYTES = 16 * 2**20
_LOG_TAIL_BYTES = 4000
_POLL_SECONDS = 0.05
_TAG_VARIABLE = "LINKPROOF_TARGET"


class Broken(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Watcher:
    """A small shell that sees its input close if we are killed, and then ends the process group named last."""

    def __init__(self) -> None:
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", 'while read group; do last=$group; done; [ -z "$last" ] || kill -s KILL -- "-$last"'],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )

    def watch(self, group: int | None) -> None:
        assert self._shell.stdin
        with contextlib.suppress(BrokenPipeError):
            self._shell.stdin.write(f"{group or ''}\n".encode())

    def close(self) -> None:
        self._shell.kill()
        self._shell.communicate()


class Process:
    def __init__(self, argv: Sequence[str], cwd: Path, tag: str, watcher: Watcher, end_of_log: bytes) -> None:
        """Start the child, with `tag` in its environment for `end_strays`. It writes `end_of_log` after each log."""
        self._child = subprocess.Popen(
            argv,
            cwd=cwd,
            env={**os.environ, _TAG_VARIABLE: tag},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        self._watcher = watcher
        watcher.watch(self._child.pid)
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._stdin, self._stdout, self._stderr = self._child.stdin, self._child.stdout, self._child.stderr
        os.set_blocking(self._stdin.fileno(), False)
        self._readable = [self._stdout, self._stderr]
        self._unsent = memoryview(b"")
        self._output = bytearray()
        self.owed = 0  # So many replies are not yet read.
        self._end_of_log = end_of_log
        self._ended_logs: deque[bytes] = deque()  # Has one for each reply that is written and not yet read.
        self._open_log = b""
        self._log: bytes | None = None  # The log of the reply just read.

    @property
    def log(self) -> str:
        """The tail of the child's stderr for the reply just read, or else for the one that is awaited."""
        log = self._open_log if self._log is None else self._log
        return log[-_LOG_TAIL_BYTES:].decode(errors="replace").strip()

    @property
    def unsent(self) -> int:
        return len(self._unsent)

    def send(self, requests: list[bytes]) -> None:
        """Queue lines, each of which is owed a line in reply."""
        self._unsent = memoryview(b"".join([self._unsent, b"\n".join(requests), b"\n"]))
        self.owed += len(requests)
        self._write()

    def read_line(self, timeout: float) -> bytes:
        """Return the next reply. Its time runs from now, so a case is never charged for those before it."""
        deadline, searched = time.monotonic() + timeout, 0
        self._log = None
        while (end := self._output.find(b"\n", searched)) < 0 or (self._end_of_log and not self._ended_logs):
            searched = len(self._output) if end < 0 else end
            if not self._pump(deadline, timeout):
                raise Broken(Fault("crashed", describe_exit(self._wait(deadline, timeout)), self.log))
        line = bytes(self._output[:end])
        del self._output[: end + 1]
        self.owed -= 1
        if self._end_of_log:
            self._log = self._ended_logs.popleft()
        else:
            self._log, self._open_log = self._open_log, b""
        return line

    def run(self, stdin: bytes, timeout: float) -> tuple[bytes, int]:
        """Send all input, and return all output and the exit status."""
        self._unsent = memoryview(stdin)
        deadline = time.monotonic() + timeout
        while True:
            if not self._unsent:
                self._stdin.close()
            if not self._pump(deadline, timeout):
                return bytes(self._output), self._wait(deadline, timeout)

    def _pump(self, deadline: float, timeout: float) -> bool:
        """Move bytes both ways, once. It returns False when no more output can come."""
        if time.monotonic() > deadline:
            raise self._timed_out(timeout)
        if not self._readable:
            return False
        # A child of the child can hold the pipes open, so the end of the output is not waited for.
        has_exited = self._child.poll() is not None
        writing = [self._stdin] if self._unsent else []
        readable, writable, _ = select.select(self._readable, writing, [], 0 if has_exited else _POLL_SECONDS)
        if writable:
            self._write()
        for pipe in readable:
            chunk = os.read(pipe.fileno(), 65536)
            if not chunk:
                self._readable.remove(pipe)
            elif pipe is self._stderr:
                log = self._open_log[-_LOG_TAIL_BYTES:] + chunk
                *ended, self._open_log = log.split(self._end_of_log) if self._end_of_log else [log]
                self._ended_logs += ended
            else:
                self._output += chunk
        if len(self._output) > MAX_REPLY_BYTES:
            message = f"its reply is over the limit of {MAX_REPLY_BYTES // 2**20} MiB"
            raise Broken(Fault("too large", message, self.log))
        if has_exited:
            self.kill()
        return bool(readable) or not has_exited

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[self._stdin.write(self._unsent) or 0 :]
        except BrokenPipeError:
            self._unsent = memoryview(b"")

    def _wait(self, deadline: float, timeout: float) -> int:
        try:
            return self._child.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            raise self._timed_out(timeout) from None

    def _timed_out(self, timeout: float) -> Broken:
        detail = f"no answer within {timeout:g} s (--timeout)\n{self.log}".strip()
        return Broken(Fault("timed out", "it timed out", detail))

    def kill(self) -> None:
        """End the child and its process group. Any thread may call it."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)

    def close(self, grace: float = 0) -> None:
        self._stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(grace)
        self.kill()
        self._watcher.watch(None)
        self._child.wait()
        self._stdout.close()
        self._stderr.close()


def describe_exit(status: int) -> str:
    return f"it was ended by signal {-status}" if status < 0 else f"it exited with status {status}"


def end_strays(tag: str) -> None:
    """End descendants that left their process group. It reads /proc, so it works only on Linux."""
    entry = f"{_TAG_VARIABLE}={tag}".encode()
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if entry in (process / "environ").read_bytes().split(b"\0"):
                os.kill(int(process.name), signal.SIGKILL)
