import pytest

PATROL = """
# The players' ship.
rules nights_dawn

tactics "Guns" { fire at weakest }

ship "Kestrel" {
  budget 32
  armor 20; damage_capacity 300  # Patched twice.
  engines 5; life_support 1; sensors 4; toughness 3; maser 3
  nodes; lifeboats 3
  crew "Mate" { perception 3; gunnery 2 }
  secret "Stolen"
  tactics "Guns"
}

ship "Cutter" {
  armor 20; damage_capacity 200; engines 5; life_support 1; sensors 4; toughness 3; maser 3
  crew "Gunner" { perception 3; gunnery 2 }
  tactics "Guns"
}

engagement "Patrol" {
  range 10 km
  side "Traders" { ship "Kestrel" }
  side "Pirates" { ship "Cutter" { count 2 } }
}
"""


@pytest.fixture
def patrol(write):
    """Writes the file, with each pair of texts replaced."""

    def patrol(*pairs, more="", name="patrol.ship"):
        text = PATROL
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        return write(text + more, name)

    return patrol
