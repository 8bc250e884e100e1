"""What tactics have worked out, kept because the trials of a batch meet the same situations."""

from dataclasses import dataclass

from shipctl.portable import Shared, rule, u64

# What `recall` gives for a situation that it has no answer to. Answers are 0 or more.
FORGOTTEN = -1


@dataclass(slots=True)
class Memory(Shared):
    """Answers, by a hash of all that each rests on. A new one may take an old one's place."""

    words: list[int]


def memory_for(answers: int) -> Memory:
    """With room for so many, which must be a power of two."""
    return Memory([0] * (2 * answers))


@rule
def hashed(key: int, first: int, second: int, third: int, fourth: int) -> int:
    """The key with four more numbers mixed in. It fits in a signed word."""
    mixed = u64(
        u64(key) * u64(0x9E3779B97F4A7C15)
        + u64(first) * u64(0xBF58476D1CE4E5B9)
        + u64(second) * u64(0x94D049BB133111EB)
        + u64(third) * u64(0xD6E8FEB86659FD93)
        + u64(fourth) * u64(0xC2B2AE3D27D4EB4F)
    )
    return int(mixed >> 1)


@rule
def _place(memory: Memory, key: int) -> int:
    return (key >> 32) & (len(memory.words) - 2)


@rule
def recall(memory: Memory, key: int) -> int:
    place = _place(memory, key)
    answer = memory.words[place + 1]
    return answer if memory.words[place] ^ answer == key else FORGOTTEN


@rule
def remember(memory: Memory, key: int, answer: int) -> None:
    """The key is kept mixed with the answer, so words written by two cores at once match no key."""
    place = _place(memory, key)
    memory.words[place], memory.words[place + 1] = key ^ answer, answer
