"""The server in a real Neovim, set up by the manual's own lines. .ci/editors installs one."""

import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest
from support import ROOT


def test_neovim(write, tmp_path):
    version = subprocess.getoutput("nvim --version")
    if not re.match(r"NVIM v(0\.1[1-9]|[1-9])", version):
        pytest.skip("Neovim 0.11 or later is not installed")
    manual = (ROOT / "docs" / "editors.md").read_text(encoding="utf-8")
    setup = write(re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1], "init.lua")
    hull = "damage_capacity 100; engines 3; toughness 3; life_support 1; sensors 1"
    parent = write(f'rules nights_dawn\nship "Dart" {{ {hull} }}\n', "dart.ship")
    top = 'rules nights_dawn\nuse "dart.ship"\n'
    heir = write(top + 'ship "🚀é"   from "Dart" {armr 40}\n', "heir.ship")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    script = Path(__file__).with_name("neovim.lua")
    done = subprocess.run(
        ["nvim", "--headless", "-n", "-i", "NONE", "-u", setup, "-l", script],
        env=os.environ | {"PATH": path, "XDG_STATE_HOME": str(tmp_path)},
        capture_output=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr.decode()
    seen = json.loads(done.stdout)
    assert (seen["underlined"], seen["highlighted"]) == ("armr", "class")
    assert seen["hints"][-1] == "2 pts"
    assert heir.read_text(encoding="utf-8") == top + 'ship "🚀é" from "Arrow" { armor 40 }\n'
    assert 'ship "Arrow"' in parent.read_text(encoding="utf-8")
