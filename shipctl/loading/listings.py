"""The parts that a campaign declares."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from shipctl import codes, limits
from shipctl.findings import Finding
from shipctl.language.schema import EVERYTHING, Slot
from shipctl.loading.fitting import differing_keys, overridden
from shipctl.model.campaign import Campaign
from shipctl.model.catalogue import CataloguePart, DeclaredPart, Listing
from shipctl.rulesets.ruleset import Ruleset
from shipctl.suggestions import suggest


def parent_fault(declared: DeclaredPart, heirs: Sequence[DeclaredPart]) -> Finding | None:
    """Why its `from` cannot be followed, given the parts that are waiting for it."""
    if declared in heirs:
        cycle = " → ".join(f'"{part.name}"' for part in (*heirs[heirs.index(declared) :], declared))
        return codes.CYCLE.at(declared.place, f"these parts are from each other: {cycle}")
    if len(heirs) > limits.DEPTH:
        return codes.TOO_LARGE.at(declared.place, f"the limit is {limits.DEPTH} levels of `from`")
    return None


def list_parts(
    written: Iterable[DeclaredPart],
    campaign: Path,
    outer: Sequence[Campaign],
    ruleset: Ruleset[Any, Any],
    findings: list[Finding],
) -> dict[Slot, CataloguePart]:
    """A campaign's part can be `from` only a campaign's, since players can edit any other file."""
    declarations = {declared.slot: declared for declared in written}
    above = {slot: part for each in outer for slot, part in each.parts.items()}
    listed: dict[Slot, CataloguePart] = {}

    def parent_of(declared: DeclaredPart, heirs: list[DeclaredPart]) -> CataloguePart | None:
        reference, word = declared.part.parent, declared.key.word
        assert reference is not None
        slot = word, reference.folded
        if slot in above:
            found = above[slot]
        elif slot not in declarations:
            names = [part.name for (of, _), part in declarations.items() if of == word]
            names += (part.name for (of, _), part in above.items() if of == word)
            message = f'the campaign lists no {word} "{reference.name}"'
            help = suggest(reference.name, names, '"')
            findings.append(codes.UNKNOWN_NAME.at(reference.place, message, help))
            return None
        elif fault := parent_fault(declarations[slot], [*heirs, declared]):
            findings.append(fault)
            return None
        else:
            found = resolve(declarations[slot], [*heirs, declared])
        reference.resolved_to(found.name)
        return found

    def resolve(declared: DeclaredPart, heirs: list[DeclaredPart]) -> CataloguePart:
        if declared.slot not in listed:
            key, part, price = declared
            if part.parent and (parent := parent_of(declared, heirs)):
                part = overridden(key, parent.part, part, ruleset)
                price = parent.price if price is None else price
            elif part.parent:
                part = part.with_doubts({EVERYTHING})
            listing = Listing(part, price, campaign, outermost=not outer)
            listed[declared.slot] = CataloguePart(key, part, listing)
        return listed[declared.slot]

    own = {}
    for slot, declared in declarations.items():
        found = resolve(declared, [])
        if (earlier := above.get(slot)) is None:
            own[slot] = found
        # An edited copy of the campaign that `--campaign` names repeats all its parts.
        elif found.price != earlier.price or differing_keys(
            found.key, found.part, earlier.part, ruleset
        ):
            message = f"a campaign inside another cannot change the part at {earlier.part.place}"
            findings.append(codes.CAMPAIGN_CONFLICT.at(declared.place, message))
    return own
