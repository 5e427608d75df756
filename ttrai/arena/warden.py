"""Runs one outside bot, and sees that nothing it started outlives it.

Usage: warden.py LIFELINE COMMAND...

LIFELINE is a pipe that the tournament holds open and never writes to. It closes when the bot is dismissed,
and also when the tournament is killed outright, which no handler in the tournament itself could act on.
"""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import threading

import psutil

_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_RUN = 127
_KILLED_BY_SIGNAL = 128


def main(lifeline: int, command: list[str]) -> int:
    if sys.platform == "linux":
        # The bot's orphans now pass to this process, so even one that left its process group is found.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        bot = subprocess.Popen(command, start_new_session=True)
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        return _CANNOT_RUN
    threading.Thread(target=_kill_when_cut, args=(lifeline, bot), daemon=True).start()
    status = bot.wait()
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(bot.pid, signal.SIGKILL)
    while strays := psutil.Process().children(recursive=True):
        for stray in strays:
            with contextlib.suppress(psutil.NoSuchProcess):
                stray.kill()
        psutil.wait_procs(strays, timeout=1)
    return status if status >= 0 else _KILLED_BY_SIGNAL - status


def _kill_when_cut(lifeline: int, bot: subprocess.Popen[bytes]) -> None:
    os.read(lifeline, 1)
    bot.kill()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
