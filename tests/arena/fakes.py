"""Bots that misbehave. Run as `fakes.py TRICK [FILE]`, it is a program; its classes are entered by path."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path


def say(message):
    print(json.dumps(message), flush=True)


def leave_children(path):
    """One plain child, and one that a daemon's double start puts out of reach of the process group."""
    sleep = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]
    child = subprocess.Popen(sleep)
    start_daemon = (
        "import subprocess as s, sys; "
        "print(s.Popen(sys.argv[1:], start_new_session=True, stdout=s.DEVNULL).pid)"
    )
    daemon = subprocess.check_output([sys.executable, "-S", "-c", start_daemon, *sleep], text=True)
    with path.open("a") as pids:
        pids.write(f"{os.getpid()}\n{child.pid}\n{daemon}")


def misbehave(trick, reply):
    match trick:
        case "crash":
            sys.exit("out of coal")
        case "hang":
            time.sleep(120)
        case "flood":
            while True:
                sys.stdout.write("x" * 10_000)
        case "chatter":
            while True:
                print("choo")
        case "repeat":
            os.write(1, (json.dumps(reply) + "\n").encode() * 3)
        case "shout":
            while True:
                sys.stderr.write("x" * 10_000)
        case "babble":
            print("\x1b[2Jthinking...", flush=True)
        case "shrug":
            say({"suggestions": []})
        case "error":
            say({"error": "<i>derailed</i>"})
        case "cheat":
            say({"suggestions": [{"move": {"pass": True}}]})
        case _:
            say(reply)


def main(trick, path):
    if trick == "stillborn":
        sys.exit(3)
    if trick == "sleepy":
        time.sleep(120)
    if trick.startswith("children"):
        leave_children(path)
    first_life = trick == "once" and not path.exists()
    games = set()
    for line in sys.stdin:
        message = json.loads(line)
        if trick == "spy":
            with path.open("a") as log:
                log.write(line)
        if "hello" in message:
            say({"name": trick, "version": "1"})
        elif "result" in message:
            if trick == "polite":
                say({"ok": True})
        elif first_life:
            path.touch()
            sys.exit(1)
        else:
            if trick == "remember" and message["game_id"] not in games:
                games.add(message["game_id"])
                # Both seats see the same row until the first card is drawn.
                with path.open("a") as log:
                    print(os.getpid(), *message["face_up"], file=log)
            misbehave(trick.removeprefix("children-"), {"move": message["legal_moves"][-1]})


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[-1]))
else:
    from ttrai.bot import Advice, Bot, Suggestion
    from ttrai.pile.moves import Pass

    class Trickster(Bot):
        def __init__(self, trick):
            self.trick = trick

        def suggest(self, position, budget, seed):
            print("a class may print as it likes")
            if self.trick == "raise":
                raise RuntimeError("out of coal")
            if self.trick == "hang":
                time.sleep(120)
            return Advice([Suggestion(Pass() if self.trick == "cheat" else position.legal_moves[0])])
