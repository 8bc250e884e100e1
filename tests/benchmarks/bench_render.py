"""Cards to PDF, against headless Chromium printing shipctl's own HTML of the same cards."""

import os
import shutil
import subprocess
import sys

from harness import SHIPCTL, Row, best_of, command

import shipctl

# The peak memory of a command, in kilobytes on Linux.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def fleet(folder, count):
    """No two ships are alike, so that little of one card's layout serves for another."""
    ships = (
        f"""ship "Trader {n}" {{
          class "Mark {n} hauler"
          armor {n % 150}; damage_capacity {200 + n % 41 * 10}; toughness {4 + n % 5}
          engines {4 + n % 4}; life_support {1 + n % 3}; maneuvering {n % 7}; sensors {1 + n % 6}
          nodes; maser {1 + n % 4}; space_defense {10 + n % 3 * 5}
          wasps "Lances {n}" {{ count {10 + n % 31}; score 15 }}
          notes "Hull {n}, registered at Avon."
        }}\n"""
        for n in range(count)
    )
    path = folder / f"fleet{count}.ship"
    path.write_text("rules nights_dawn\n" + "".join(ships))
    return path


def measure(folder):
    one, hundred, thousand = (fleet(folder, count) for count in (1, 100, 1000))
    pdf, page = folder / "cards.pdf", folder / "cards.html"
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    flags = ["--headless", "--disable-background-networking", f"--user-data-dir={folder / 'user'}"]
    # Chromium will not start as root with its sandbox on.
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    for job, ships in (("1 card", one), ("100 cards", hundred)):
        html = command(*SHIPCTL, "render", ships, "-o", page)
        printing = chromium and command(chromium, *flags, f"--print-to-pdf={pdf}", page.as_uri())
        ours = command(*SHIPCTL, "render", ships, "-o", pdf)
        yield Row(f"{job} to PDF", ours, "Chromium, given the HTML", printing)
    yield Row("100 cards to HTML", html)

    peak = []
    whole = [sys.executable, "-c", PEAK, *SHIPCTL, "render", thousand, "-o", pdf]
    seconds = best_of(lambda: peak.append(int(subprocess.check_output(whole))), 1)
    yield Row(
        "1,000 cards to PDF", seconds, "100 cards, ten times", 10 * ours, f"{peak[0] // 1024} MB"
    )

    ships = shipctl.load(hundred).ships
    yield Row("100 cards to PDF, in Python", best_of(lambda: shipctl.render(ships, pdf), 1))
    yield Row(
        "100 cards to PNG", command(*SHIPCTL, "render", hundred, "-o", folder / "c.png", repeats=1)
    )
    sheets = command(*SHIPCTL, "render", hundred, "-o", pdf, "--layout", "sheet", repeats=1)
    yield Row("100 sheets to PDF", sheets)
