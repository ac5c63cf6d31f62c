"""A child process that can hang, flood or fork, and still costs a bounded amount of time and memory."""

import contextlib
import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from linkproof.model.case import Fault

TIMED_OUT = "it timed out"
MAX_REPLY_BYTES = 16 * 2**20
_LOG_TAIL_BYTES = 4000
_POLL_SECONDS = 0.05
_TAG_VARIABLE = "LINKPROOF_TARGET"


class Broken(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Process:
    def __init__(self, argv: Sequence[str], cwd: Path, tag: str) -> None:
        """`tag` goes into the environment, where end_strays can find it."""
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
        # If we are killed before we can end it, this sees its input close and does so for us.
        self._watcher = subprocess.Popen(
            ["/bin/sh", "-c", f"read _; kill -s KILL -- -{self._child.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._stdin, self._stdout, self._stderr = self._child.stdin, self._child.stdout, self._child.stderr
        os.set_blocking(self._stdin.fileno(), False)
        self._readable = [self._stdout, self._stderr]
        self._unsent = memoryview(b"")
        self._output = bytearray()
        self._log = b""

    @property
    def log(self) -> str:
        """The end of what it wrote to stderr since the last request."""
        return self._log.decode(errors="replace").strip()

    def ask_line(self, request: bytes, timeout: float) -> bytes:
        """Send a request, and read up to the next line break."""
        self._unsent, self._log = memoryview(request), b""
        deadline, searched = time.monotonic() + timeout, 0
        while (end := self._output.find(b"\n", searched)) < 0:
            searched = len(self._output)
            if not self._pump(deadline, timeout):
                raise Broken(Fault(describe_exit(self._wait(deadline, timeout)), self.log, broke=True))
        line = bytes(self._output[:end])
        del self._output[: end + 1]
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
        """Move bytes both ways, once. False when no more output can come."""
        if time.monotonic() > deadline:
            raise self._timed_out(timeout)
        if not self._readable:
            return False
        # A child of the child can hold the pipes open, so the end of the output is not waited for.
        has_exited = self._child.poll() is not None
        writing = [self._stdin] if self._unsent else []
        readable, writable, _ = select.select(self._readable, writing, [], 0 if has_exited else _POLL_SECONDS)
        if writable:
            try:
                self._unsent = self._unsent[self._stdin.write(self._unsent) or 0 :]
            except BrokenPipeError:
                self._unsent = memoryview(b"")
        for pipe in readable:
            chunk = os.read(pipe.fileno(), 65536)
            if not chunk:
                self._readable.remove(pipe)
            elif pipe is self._stderr:
                self._log = (self._log + chunk)[-_LOG_TAIL_BYTES:]
            else:
                self._output += chunk
        if len(self._output) > MAX_REPLY_BYTES:
            raise Broken(Fault(f"its reply is over the limit of {MAX_REPLY_BYTES // 2**20} MiB", self.log, broke=True))
        if has_exited:
            self.kill()
        return bool(readable) or not has_exited

    def _wait(self, deadline: float, timeout: float) -> int:
        try:
            return self._child.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            raise self._timed_out(timeout) from None

    def _timed_out(self, timeout: float) -> Broken:
        return Broken(Fault(TIMED_OUT, f"no answer within {timeout:g} s (--timeout)\n{self.log}".strip(), broke=True))

    def kill(self) -> None:
        """End it and its process group. Any thread may call this."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)

    def close(self, grace: float = 0) -> None:
        self._stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(grace)
        self.kill()
        self._watcher.kill()
        self._watcher.communicate()
        self._child.wait()
        self._stdout.close()
        self._stderr.close()


def describe_exit(status: int) -> str:
    return f"it was ended by signal {-status}" if status < 0 else f"it exited with status {status}"


def end_strays(tag: str) -> None:
    """End descendants that left their process group. They are found through /proc, so only on Linux."""
    entry = f"{_TAG_VARIABLE}={tag}".encode()
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if entry in (process / "environ").read_bytes().split(b"\0"):
                os.kill(int(process.name), signal.SIGKILL)
