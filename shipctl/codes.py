"""The finding codes that every rule system shares. A rule system declares its own beside these."""

from shipctl.findings import Code, Severity

SYNTAX = Code(
    "syntax",
    Severity.ERROR,
    "A file is statements, each ended by its line's end or `;`, and blocks in braces.",
    "mend the text at the caret",
)
ENCODING = Code(
    "encoding",
    Severity.ERROR,
    "Files are UTF-8 text.",
    'save it again as UTF-8: in most editors, "Save As" has an Encoding box',
)
UNREADABLE = Code(
    "unreadable",
    Severity.ERROR,
    "Every file that is found or named must exist and open. Paths are relative to the file.",
    "check the path and its permissions",
)
TOO_LARGE = Code(
    "too_large",
    Severity.ERROR,
    "Files, numbers, nesting, fleets and tactics have size limits, listed in the manual.",
    "stay within the limit",
)
UNKNOWN_KEY = Code(
    "unknown_key",
    Severity.ERROR,
    "Each block takes only the keys or orders that its rule system lists.",
    "`shipctl rules` lists the keys",
)
UNKNOWN_NAME = Code(
    "unknown_name",
    Severity.ERROR,
    "A name must be declared in this file or in one that it uses, or be one the rules provide.",
    "check the spelling, or `use` the file that declares it",
)
DUPLICATE = Code(
    "duplicate",
    Severity.ERROR,
    "A key is given once, and a name means one thing whatever its letter case.",
    "remove or rename one of the two",
)
BAD_VALUE = Code(
    "bad_value",
    Severity.ERROR,
    "Each key takes one form of value. No rating or cost is negative.",
    "`shipctl rules` shows each key's form",
)
MISSING_KEY = Code(
    "missing_key", Severity.ERROR, "Some keys have no default.", "add the missing key"
)
WRONG_TYPE = Code(
    "wrong_type",
    Severity.ERROR,
    "A condition is true or false; arithmetic takes numbers; like is compared with like.",
    "compare it with a value of the same kind",
)
CYCLE = Code(
    "cycle",
    Severity.ERROR,
    "No file may `use` itself, and no ship or part be `from` itself, however indirectly.",
    "move what they share into a third",
)
RULES_MISMATCH = Code(
    "rules_mismatch",
    Severity.ERROR,
    "A file, all that it uses and its campaign have one rule system.",
    "change the `rules` line, or move the file",
)
EMPTY_SIDE = Code(
    "empty_side",
    Severity.ERROR,
    "An engagement has at least one side, and a side at least one ship.",
    'place a ship: side "Name" { ship "Name" }',
)
UNREACHABLE = Code(
    "unreachable",
    Severity.WARNING,
    "Every line of tactics should have some moment at which it can be taken, and every placed "
    "ship should arrive within the turn limit.",
    "move the line or remove it",
)
OVER_LIMIT = Code(
    "over_limit",
    Severity.ERROR,
    "The rules put hard caps on some ratings, slots and loads.",
    "bring it within the cap, or have the campaign `allow over_limit`",
)
OVER_BUDGET = Code(
    "over_budget",
    Severity.ERROR,
    "A ship costs no more than the lowest of its own budget, the campaign's and `--budget`.",
    "`shipctl show` prints the ledger; cut a line of it",
    playable=True,
)
COST_MISMATCH = Code(
    "cost_mismatch",
    Severity.ERROR,
    "A ship's `cost` is the total that its author claims, and must match the ledger.",
    "correct the claim or the ship",
    playable=True,
)
REQUIREMENT_FAILED = Code(
    "requirement_failed",
    Severity.ERROR,
    "A ship meets every `require` of the campaigns that govern it.",
    "change the ship, or ask the referee for a waiver",
    playable=True,
)
UNDERPRICED = Code(
    "underpriced",
    Severity.WARNING,
    "A part's stated cost or slots are no lower than the price list's. Under a campaign this is "
    "an error.",
    "remove the stated figure, or ask the referee for a waiver",
)
UNCATALOGUED = Code(
    "uncatalogued",
    Severity.WARNING,
    "Under `deny uncatalogued`, and only then, each part is `from` one that the campaign declares, "
    "and changes nothing but its name, `notes` and `station`. Crew are held to this only if the "
    "campaign declares some.",
    "fit the campaign's part as it is, or ask the referee to list this one",
)
CAMPAIGN_CONFLICT = Code(
    "campaign_conflict",
    Severity.ERROR,
    "A campaign is declared once, in a campaign.ship. One inside another can only tighten it, "
    "and a ship can waive only warnings that no campaign denies.",
    "make the change in the outermost campaign",
)
UNUSED_WAIVER = Code(
    "unused_waiver",
    Severity.WARNING,
    "An `allow` that waives nothing would hide a later mistake.",
    "remove the waiver",
)
UNMATCHED_PATH = Code(
    "unmatched_path",
    Severity.WARNING,
    "A campaign's `for` names a file or a folder. A limit for one that is not there holds nobody.",
    "correct the path, which counts from the campaign's folder, or remove the line",
)
ILLEGAL_EQUIPMENT = Code(
    "illegal_equipment",
    Severity.WARNING,
    "The setting's law forbids some equipment, though a ship can be built with it.",
    'remove it, or say why it is aboard: allow illegal_equipment "reason"',
)
EXCEPTIONAL_CREW = Code(
    "exceptional_crew",
    Severity.WARNING,
    "Crew cost nothing, so a trait above the human maximum is flagged.",
    'lower the trait, or say why: allow exceptional_crew "reason"',
)
UNUSUAL_RATING = Code(
    "unusual_rating",
    Severity.NOTE,
    "The rules call some ratings rare, though they are legal.",
    "nothing need change",
)

SHARED = tuple(code for code in list(globals().values()) if isinstance(code, Code))
