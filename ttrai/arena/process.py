"""Lines to and from a program that may do anything. No call waits past its deadline or fills the memory."""

import contextlib
import os
import select
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from ttrai.arena.outcome import Cause
from ttrai.arena.outside import BotFault

MAX_REPLY_BYTES = 1_000_000
_WARDEN = Path(__file__).with_name("warden.py")
_CHUNK = 65_536
_LOG_KEPT = 1_000
_EXIT_WAIT_S = 1.0


class LineProcess:
    """A running program. Its methods raise `BotFault`, or `TimeoutError` at a `time.monotonic` deadline."""

    def __init__(self, command: Sequence[str]) -> None:
        lifeline, self._lifeline = os.pipe()
        its_input, self._input = os.pipe()
        self._output, its_output = os.pipe()
        self._log, its_log = os.pipe()
        # In a session of its own, Ctrl-C does not reach the bot and get it blamed for a crash.
        self._warden = subprocess.Popen(
            [sys.executable, "-P", _WARDEN, str(lifeline), *command],
            stdin=its_input,
            stdout=its_output,
            stderr=its_log,
            pass_fds=[lifeline],
            start_new_session=True,
        )
        for end in (lifeline, its_input, its_output, its_log):
            os.close(end)
        for end in (self._input, self._output, self._log):
            os.set_blocking(end, False)
        self._unread = b""
        self._log_tail = b""

    def send(self, line: bytes, deadline: float) -> None:
        unsent = memoryview(line + b"\n")
        while unsent:
            try:
                unsent = unsent[os.write(self._input, unsent) :]
            except BlockingIOError:
                self._wait(deadline, to_write=True)
            except BrokenPipeError:
                raise self._crash() from None

    def receive(self, deadline: float) -> bytes:
        while b"\n" not in self._unread:
            self._wait(deadline)
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    @property
    def unread(self) -> bytes:
        """What came after the last line that was received."""
        return self._unread.strip()

    def stop(self, grace_s: float = 0) -> None:
        """End its input, give it so long to leave, and then kill it and all that it started."""
        os.close(self._input)
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._warden.wait(grace_s)
        finally:
            for end in (self._lifeline, self._output, self._log):
                os.close(end)
        self._warden.wait()

    def _wait(self, deadline: float, to_write: bool = False) -> None:
        """Take in what it writes next, on either stream, so that it is never blocked by a full pipe."""
        poll = select.poll()
        poll.register(self._output, select.POLLIN)
        poll.register(self._log, select.POLLIN)
        if to_write:
            poll.register(self._input, select.POLLOUT)
        left = deadline - time.monotonic()
        ready = dict(poll.poll(1000 * max(left, 0)))
        if self._log in ready:
            self._read_log()
        if self._output in ready:
            chunk = os.read(self._output, _CHUNK)
            if not chunk:
                raise self._crash()
            self._unread += chunk
            if len(self._unread) > MAX_REPLY_BYTES:
                raise BotFault(Cause.FLOOD, f"it wrote more than {MAX_REPLY_BYTES:,} bytes")
        elif left <= 0:
            raise TimeoutError

    def _read_log(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._log_tail = (self._log_tail + os.read(self._log, _CHUNK))[-_LOG_KEPT:]

    def _crash(self) -> BotFault:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._warden.wait(_EXIT_WAIT_S)
        self._read_log()
        last_words = self._log_tail.decode(errors="replace").strip().splitlines()[-1:]
        return BotFault(Cause.CRASH, ": ".join([f"it ended with status {self._warden.poll()}", *last_words]))
