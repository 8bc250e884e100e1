"""What the Abyss tests share."""

from support import aftermath

# 10 engine MP and 16 maneuver MP, and too strong to be hurt by them.
DART = "thrust 5; drives 2; maneuver 8; structure 100; hull 40"
HULK = "structure 1000; hull 1000"


def orders_of(orders):
    return f"tactics {{ {orders} }}"


def final(result, *words, ship="A"):
    values = tuple(aftermath(result, ship).state[word] for word in words)
    return values if len(values) > 1 else values[0]
