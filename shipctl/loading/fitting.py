"""A ship's parts that are `from` others: their keys, their prices and whether they are listed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from shipctl import codes
from shipctl.findings import Finding, Severity
from shipctl.language.schema import EVERYTHING, Block, Entries, Entry, Key, Slot, keys_of
from shipctl.model.campaign import Campaign
from shipctl.model.catalogue import CataloguePart, Listing
from shipctl.model.crew import CrewMember
from shipctl.model.vessel import Cost
from shipctl.rulesets.ruleset import Ruleset

# Any other key may change play, even where the game's list asks nothing for it.
_FREE_KEYS = ("notes", "station")


class FittedPart(NamedTuple):
    key: Key
    part: Block
    listing: Listing | None
    # The keys in which it differs from its listing.
    altered: tuple[str, ...] = ()

    @property
    def item(self) -> str:
        """As a ledger names it."""
        return f'{self.key.word} "{self.part.name}"'


def differing_keys(key: Key, one: Block, other: Block, ruleset: Ruleset[Any, Any]) -> list[str]:
    """All but `cost`. Defaults are filled in first, since some depend on what else is written."""
    holding_both = ruleset.design(**{key.field: (one, other)})
    one, other = getattr(ruleset.complete(holding_both), key.field)
    return [
        word
        for word, inner in keys_of(type(one)).items()
        if word not in (*_FREE_KEYS, "cost")
        and getattr(one, inner.field) != getattr(other, inner.field)
    ]


def overridden(key: Key, parent: Block, own: Block, ruleset: Ruleset[Any, Any]) -> Block:
    """A part's own keys over those of the part that it is from."""
    merged = own.over(parent)
    cost = keys_of(type(own)).get("cost")
    # A cost that stands in place of the game's price was stated for the part as it was.
    outdated = cost and cost.default is None and parent.wrote("cost") and not own.wrote("cost")
    if cost and outdated and differing_keys(key, parent, merged, ruleset):
        return merged.without_key(cost)
    return merged


# Variants of one design share most of their parts.
@lru_cache(maxsize=4096)
def _fit(own: Block, parent: CataloguePart, ruleset: Ruleset[Any, Any]) -> FittedPart:
    key, listing = parent.key, parent.listing
    part = overridden(key, parent.part, own, ruleset)
    if listing is None:
        return FittedPart(key, part, None)
    untouched = parent.listed and not own.places
    altered = [] if untouched else differing_keys(key, listing.part, part, ruleset)
    cost = keys_of(type(part)).get("cost")
    if cost and part.wrote("cost") and getattr(part, cost.field) != listing.price:
        altered.append("cost")
    elif cost and not altered and listing.outermost and listing.price is not None:
        part = part.with_entry(Entry(cost, listing.price, part.where("cost")))
    return FittedPart(key, part, listing, tuple(altered))


def fit_parts(
    entries: Entries, parents: Mapping[Slot, CataloguePart | None], ruleset: Ruleset[Any, Any]
) -> tuple[Entries, dict[Slot, FittedPart]]:
    """The entries with each such part made whole."""
    if not parents:
        return entries, {}
    given, doubts, fitted = dict(entries.given), set(entries.doubts), {}
    for slot, parent in parents.items():
        key, own, place = given[slot]
        if parent is None:
            part = own.with_doubts({EVERYTHING})
        else:
            fitted[slot] = _fit(own, parent, ruleset)
            part = fitted[slot].part
        given[slot] = Entry(key, part, place)
        if part.doubts:
            doubts.add(key.word)
    return Entries(given, doubts), fitted


def _sets_prices(listing: Listing, campaigns: Sequence[Campaign]) -> bool:
    """A ship outside any campaign keeps the prices of the ship that it is from."""
    return listing.campaign == campaigns[0].file if campaigns else listing.outermost


def reprice(
    ledger: Sequence[Cost], fitted: Mapping[Slot, FittedPart], campaigns: Sequence[Campaign]
) -> tuple[tuple[Cost, ...], list[Finding]]:
    """The game's ledger with the campaigns' prices in it, and the parts that come too cheap."""
    if not fitted:
        return tuple(ledger), []
    lines, findings = list(ledger), []
    positions = {cost.item: position for position, cost in enumerate(lines)}
    for each in fitted.values():
        listing = each.listing
        if listing is None or listing.price is None:
            continue
        position = positions.get(each.item)
        points = 0 if position is None else lines[position].points
        name = listing.part.name
        if "cost" in each.altered:
            if points < listing.price and _states_its_price(each):
                message = (
                    f'"{each.part.name}" states a cost below the {listing.price:,} of "{name}"'
                )
                findings.append(each.part.finding(codes.UNDERPRICED, "cost", message))
            continue
        # Where the game has no price, an altered part would otherwise come free.
        if each.altered and points:
            continue
        if listing.price < points and not _sets_prices(listing, campaigns):
            message = (
                f'"{name}" is listed at {listing.price:,}, and only the outermost campaign can go '
                f"below the game's {points:,}"
            )
            findings.append(codes.UNDERPRICED.at(each.part.place, message))
        working = "catalogue price" + ("" if name == each.part.name else f' of "{name}"')
        cost = Cost(each.key.word, each.item, listing.price, working)
        if position is None:
            lines.append(cost)
        else:
            lines[position] = cost
    return tuple(lines), findings


def _states_its_price(fitted: FittedPart) -> bool:
    """If not, it is another part than the one listed, and its game holds it to a price."""
    return fitted.altered == ("cost",) or keys_of(type(fitted.part))["cost"].default is not None


def without_price_remarks(
    findings: Sequence[Finding], fitted: Mapping[Slot, FittedPart], campaigns: Sequence[Campaign]
) -> list[Finding]:
    """The game's findings, less those about a price or slots that a campaign has set."""
    listed = {
        place: listing
        for _, part, listing, altered in fitted.values()
        if listing and not altered and _sets_prices(listing, campaigns)
        for place in part.places.values()
    }

    def overruled(finding: Finding) -> bool:
        listing = listed.get(finding.place)
        if listing is None:
            return False
        priced = listing.price is not None
        return finding.code is codes.UNDERPRICED or (priced and finding.severity is Severity.NOTE)

    return [finding for finding in findings if not overruled(finding)]


def uncatalogued(
    entries: Entries, fitted: Mapping[Slot, FittedPart], campaigns: Sequence[Campaign], file: Path
) -> Iterator[Finding]:
    """A campaign that denies them accepts its own parts, and those of the campaigns around it."""
    for depth, campaign in enumerate(campaigns, 1):
        if any(
            rule.code is codes.UNCATALOGUED and rule.applies_to.covers(file)
            for rule in campaign.denials
        ):
            return _uncatalogued(entries, fitted, campaigns[:depth])
    return iter(())


def _uncatalogued(
    entries: Entries, fitted: Mapping[Slot, FittedPart], campaigns: Sequence[Campaign]
) -> Iterator[Finding]:
    accepted = [campaign.file for campaign in campaigns]
    for slot, (key, part, place) in entries.given.items():
        if key.most == 1 or not isinstance(part, Block):
            continue
        each = fitted.get(slot)
        if each and each.listing and each.listing.campaign in accepted:
            if each.altered:
                keys = ", ".join(f"`{word}`" for word in each.altered)
                name = each.listing.part.name
                message = f'{each.item} differs from the catalogue\'s "{name}" in {keys}'
                yield part.finding(codes.UNCATALOGUED, " ".join(each.altered), message)
        elif not isinstance(part, CrewMember) or _lists_any(key, campaigns):
            message = f'{key.word} "{part.name}" is not from the campaign\'s catalogue'
            yield codes.UNCATALOGUED.at(place, message)


def _lists_any(key: Key, campaigns: Sequence[Campaign]) -> bool:
    return any(word == key.word for campaign in campaigns for word, _ in campaign.parts)
