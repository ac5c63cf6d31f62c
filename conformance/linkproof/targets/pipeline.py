"""Talk to our own workers, for Python and for Node, which are sent cases ahead of their replies."""

import json
import secrets
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from linkproof.model.case import Case, Reply
from linkproof.targets.adapter import Adapter
from linkproof.targets.process import Broken

_CASES_AHEAD = 512
_BYTES_AHEAD = 2**18
_LONGEST_IN_JSON = 1000


class Worker(Adapter):
    """A worker answers in order and marks the end of each case's log, so a fault always goes to the right case."""

    end_of_log = f"<{secrets.token_hex(4)}>"

    def ask_many(self, questions: Sequence[tuple[Case, str]]) -> Iterator[Reply]:
        sent = last_id = 0
        process = None
        for index, (case, profile) in enumerate(questions):
            try:
                # Start afresh if the worker broke, or was closed or asked something else while this iterator waited.
                if process is None or process is not self._process or last_id != self._last_id:
                    process, sent = self._idle_process(), index
                if sent < len(questions) and sent - index <= _CASES_AHEAD // 2 and process.unsent < _BYTES_AHEAD:
                    requests = self._requests(questions[sent : sent + _CASES_AHEAD])
                    process.send(requests)
                    sent, last_id = sent + len(requests), self._last_id
                reply = self._read_reply(process, case, profile, last_id - (sent - index - 1))
            except Broken as broken:
                self.close(grace=0)
                reply = broken.fault
            yield reply

    def _requests(self, questions: Sequence[tuple[Case, str]]) -> list[bytes]:
        requests, size = [], 0
        for case, profile in questions:
            requests.append(self._request(case, profile))
            if (size := size + len(requests[-1])) > _BYTES_AHEAD:
                break
        return requests


class PythonWorker(Worker):
    def _encode(self, message: dict[str, Any]) -> bytes:
        if len(message.get("input", "")) > _LONGEST_IN_JSON:  # Escaping a long text costs more than reading it does.
            text = message.pop("input").encode(errors="surrogatepass")
            return b"\n".join([self._encode({**message, "input_bytes": len(text)}), text])
        try:
            return msgspec.json.encode(message)
        except UnicodeEncodeError:  # The text holds a lone surrogate.
            return json.dumps(message).encode()
