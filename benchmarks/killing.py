"""Kills the program at random moments of each kind of work that writes, and checks what is left.

    python benchmarks/killing.py [--kills 50] [--seed 1] [TASK...]

Every second study has a passphrase. One import in five includes a scan, so that there is an OCR process to outlive it.
Half of the kills come after the task has begun to write, which is otherwise too brief to be hit often.
"""

import argparse
import multiprocessing
import os
import random
import shutil
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from killed_tasks import MARK, TASKS, Site, Task, perform

from abstractor.system.leftovers import delete_noted_leftovers

_PATIENCE_SECONDS = 10
# Forking from a process that has done the imports lets the kills fall in the work, not in Python's start.
_PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")


def run(task: Task, site: Site, kill_after: float | None) -> tuple[float, bool, bool, list[str]]:
    """How long it ran, whether it was still running when killed, whether it had workers, and what it acknowledged."""
    ours, its = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=perform, args=(task, site, its))
    process.start()
    its.close()
    ours.recv()
    started = time.monotonic()
    process.join(kill_after)
    seconds, workers = time.monotonic() - started, []
    with suppress(psutil.NoSuchProcess):
        workers = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.join()
    assert process.exitcode != 1, f"{task.name} failed: {site.log.read_text()}"
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while any(map(_is_running, workers)):
        assert time.monotonic() < deadline, "a worker outlived the program"
        time.sleep(0.05)
    acknowledged = []
    with closing(ours), suppress(EOFError):
        while True:
            acknowledged.append(ours.recv())
    return seconds, process.exitcode != 0, bool(workers), acknowledged


def _is_running(worker: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return worker.status() != psutil.STATUS_ZOMBIE
    return False


def check_leftovers(site: Site, tally: Counter[str]) -> None:
    for file in (*site.temporary.rglob("*"), *site.home.rglob("*"), site.log):
        assert not file.is_file() or MARK.encode() not in file.read_bytes(), f"patient text in {file}"
    assert not any(file.is_file() and file.stat().st_size for file in site.temporary.rglob("*")), "a temporary file"
    tally["left a journal"] += any(journal.stat().st_size for journal in site.work.glob("*-journal"))
    for partial in site.work.rglob("*.partial"):
        tally["left a .partial file"] += 1
        assert partial.stat().st_mode & 0o077 == 0 or os.name == "nt"
    delete_noted_leftovers()
    assert not list(site.work.rglob("*.partial*"))


def kill_repeatedly(task: Task, kills: int, chance: random.Random, folder: Path) -> Counter[str]:
    tally: Counter[str] = Counter()
    durations: dict[Site, float] = {}
    while tally["kills"] < kills:
        number = tally["kills"]
        site = Site(
            folder,
            is_encrypted=number % 2 == 1 and task.name != "upgrade",  # that study has no passphrase
            with_scan=task.name == "import" and number % 5 == 1,
            from_writing=number % 4 in (1, 2),
        )
        shutil.rmtree(site.work, ignore_errors=True)
        site.lay_out(task)
        moment = chance.uniform(0, durations[site]) if site in durations else None
        seconds, was_killed, had_workers, acknowledged = run(task, site, moment)
        if not was_killed:  # the first of its kind, which is timed, or one that finished sooner
            durations[site] = seconds
        check_leftovers(site, tally)
        found = task.check(site, acknowledged)
        if was_killed:
            tally.update(["kills", found])
            tally["acknowledged decisions"] += len(acknowledged)
            tally["with workers"] += had_workers
    return +tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="for each task")
    parser.add_argument("tasks", nargs="*", default=[task.name for task in TASKS])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["PYTHONPATH"] = str(Path(__file__).parent)  # for the process that the others are forked from
    _PROCESSES.set_forkserver_preload(["killed_tasks"])
    chance = random.Random(options.seed)
    with TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = str(
            Path(folder, "home", "state")
        )  # the same for the killed and for the clean-up
        for task in (task for task in TASKS if task.name in options.tasks):
            tally = kill_repeatedly(task, options.kills, chance, Path(folder))
            print(f"{task.name}: {', '.join(f'{what} {count}' for what, count in sorted(tally.items()))}", flush=True)


if __name__ == "__main__":
    main()
