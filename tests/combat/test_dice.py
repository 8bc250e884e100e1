from collections import Counter

from support import near

from shipctl.combat.dice import Cup, _mix, face, shake


def test_the_mixer_is_splitmix64():
    """The generator's published first output from a state of 0."""
    assert _mix(0x9E3779B97F4A7C15) == 0xE220A8397B1DCDAF


def test_neighbouring_trials_and_seeds_roll_independently():
    def first_die(seed, trial):
        cup = Cup()
        shake(cup, seed, trial)
        return face(cup, 4)

    for step in ((0, 1), (1, 0)):
        starts = ((2 * n * step[0], 2 * n * step[1]) for n in range(8000))
        pairs = Counter((first_die(s, t), first_die(s + step[0], t + step[1])) for s, t in starts)
        assert len(pairs) == 16
        assert all(near(count, 8000, 1 / 16) for count in pairs.values())
