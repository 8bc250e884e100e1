"""Small files for the tests of the language, the loader and `validate`."""

import shipctl

RULES = "rules nights_dawn\n"
# Costs 2 points.
HULL = "damage_capacity 50; engines 1"


def ship(body="", name="A"):
    return f'ship "{name}" {{ {HULL}; {body} }}\n'


def costing(points, name="A", body=""):
    """A file with one ship."""
    return RULES + ship(f"electronic_warfare {points - 2}; {body}", name)


def campaign(body="", rules="nights_dawn"):
    return f'rules {rules}\ncampaign "C" {{\n{body}\n}}\n'


def duel(tactics="hold", scene="", side=""):
    """A file in which "A" meets "B"."""
    arms = 'maser 1; sensors 1; toughness 1; wasps "Darts" { count 10 }'
    return (
        f'{RULES}{ship(arms)}{ship(name="B")}engagement "E" {{\n{scene}\n'
        f'side "Red" {{ {side}\nship "A" {{ tactics {{\n{tactics}\n}} }} }}\n'
        'side "Blue" { ship "B" }\n}\n'
    )


def found(*paths, **options):
    """Errors and warnings."""
    return [f for f in shipctl.validate(*paths, **options).findings if f.severity != "note"]


def only(*paths, **options):
    (finding,) = found(*paths, **options)
    return finding


def meaning(*paths):
    """All that files come to, apart from places and spellings."""
    fleet = shipctl.validate(*paths)
    ships = [
        (
            s.name,
            s.design.notes,
            s.ledger,
            s.stats,
            s.budget,
            {k: v.value for k, v in s.state.items()},
        )
        for s in fleet.ships
    ]
    fights = [
        (
            engagement.name,
            [(side.name, side.concerned) for side in engagement.sides],
            [(e.formula.steps, e.formula.registers) for e in engagement.expectations],
            [(placed.name, list(map(_line, placed.lines))) for placed in engagement.ships],
        )
        for engagement in fleet.engagements
    ]
    return ships, fights, [finding.code.name for finding in fleet.findings]


def _line(line):
    order = line.instruction
    condition = order.condition and (order.condition.steps, order.condition.registers)
    return order.order.word, order.turns, order.rounds, condition, line.named, line.plan.crew
