"""From a keystroke to its findings in a campaign of 1,000 files, beside `validate`.

Both are CPU time. The server's is that of its whole process, read from Linux's /proc.
"""

import asyncio
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from bench_validate import CAMPAIGN, write_ship
from harness import SHIPCTL, Row

sys.path.append(str(Path(__file__).parents[1]))
from editor_support import started

KEYSTROKES = 40
USER = 'rules nights_dawn\nuse "{}"\nship "Heir" from "Ship 1" {{ sensors 2 }}\n'


def cpu_of_validate(folder):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run([*SHIPCTL, "validate", folder], check=True, capture_output=True)
    return used() - before


def cpu_of(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


async def keystrokes(typed, also_open):
    """The CPU time and the wall time of each. Every other one leaves a mistake."""
    async with started() as editor:
        for path in (*also_open, typed):
            editor.type(path)
        await editor.findings(typed)
        await asyncio.sleep(4)
        text, cpu, wall = typed.read_text(), [], []
        for n in range(KEYSTROKES):
            before, began = cpu_of(editor.client._server), perf_counter()
            editor.type(typed, text.replace("{", "{" + " " * n + "x;" * (n % 2), 1))
            assert len(await editor.findings(typed)) == n % 2
            wall.append(perf_counter() - began)
            cpu.append(cpu_of(editor.client._server) - before)
            # Some keystrokes fall into the check of the whole project that follows a pause.
            await asyncio.sleep(0.35 if n % 5 == 0 else 0.05)
        return cpu, wall


def measure(folder):
    (folder / "campaign.ship").write_text(CAMPAIGN)
    for number in range(998):
        home = folder / ("navy" if number < 500 else "traders")
        home.mkdir(exist_ok=True)
        write_ship(home, number)
    for twin in folder.rglob("*.yaml"):
        twin.unlink()
    campaign, user = folder / "campaign.ship", folder / "heir.ship"
    user.write_text(USER.format("navy"))
    ships = [folder / "navy" / f"{number}.ship" for number in range(1, 11)]
    whole = min(cpu_of_validate(folder) for _ in range(3))
    for job, typed, also_open in (
        ("a keystroke in a ship, with 10 files open", ships[0], ships[1:]),
        ("in a file that uses a folder of 500", user, []),
        ("in the campaign, with all of those open", campaign, [user, *ships]),
    ):
        cpu, wall = asyncio.run(keystrokes(typed, also_open))
        note = f"median; the slowest {max(cpu) * 1e3:.0f} ms; wall {median(wall) * 1e3:.0f} ms"
        yield Row(job, median(cpu), "validate", whole, note)
