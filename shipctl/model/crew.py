"""What every game's crew have in common: a pilot, and an order of who is best at what."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.schema import Block, block, key, keys_of
from shipctl.language.values import choice


class Station(IntEnum):
    CREW = 0
    PILOT = 1


@block
class CrewMember(Block):
    station: Station = key(
        choice(Station), "The pilot is the one so marked, else the first", default=Station.CREW
    )


def pilot_of(crew: Sequence[CrewMember]) -> int:
    return next((i for i, member in enumerate(crew) if member.station == Station.PILOT), 0)


def best_first(skills: Mapping[int, int], pilot: int) -> tuple[int, ...]:
    """Crew numbers by falling skill. On a tie the pilot comes last, to stay free for flying."""
    return tuple(sorted(skills, key=lambda member: (-skills[member], member == pilot)))


def traits_of(member: CrewMember) -> dict[str, int]:
    """A member's attributes and skills, by key."""
    return {word: getattr(member, word) for word in keys_of(type(member)) if word != "station"}


def check_crew(crew: Sequence[CrewMember], human_maximum: int | None) -> Iterator[Finding]:
    pilots = [member for member in crew if member.station == Station.PILOT]
    for extra in pilots[1:]:
        message = f'"{pilots[0].name}" is already the pilot'
        # A word that is no key, so that the finding stands even if other keys could not be read.
        rests_on = ("",)
        yield codes.DUPLICATE.at(extra.where("station"), message, "a ship has one pilot", rests_on)
    for member in crew:
        for word, value in traits_of(member).items():
            if human_maximum and value > human_maximum:
                message = f"{word} {value} is above the human maximum of {human_maximum}"
                yield member.finding(codes.EXCEPTIONAL_CREW, word, message)
