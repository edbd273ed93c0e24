"""Changing the structure of a JSON or TOML document, which changing its bytes seldom does."""

from copy import deepcopy

ODD_VALUES = [
    *(True, False, 0, 1, -1, 2, 5, 6, 100, 2500, 10**6, 10**12, 2**63, 10**30, 9 * 10**4299),
    *(0.5, 1.0, -0.0, 1e-9, 1e308, float("inf"), float("nan")),
    *("", " ", "0", "1", "1e9", "5%", "1/3", "0.000000000001", "none", "a" * 300, "Jk", "As"),
    *(
        "USD",
        "XXX",
        "usd",
        "void",
        "in_play",
        "exchange",
        "set",
        "bank",
        "\0",
        "\x1b[2J",
        "é\u202e",
    ),
    *([], [[]], [1], [1, 2], ["As", "As"], {}, {"": 1}),
]


def _children(node):
    return list(node) if isinstance(node, dict) else range(len(node))


def _place(tree, random):
    """A container and one of its keys. Each level is as likely as the next, however wide."""
    parent, key = tree, random.choice(_children(tree))
    while isinstance(child := parent[key], dict | list) and child and random.random() < 0.9:
        parent, key = child, random.choice(_children(child))
    return parent, key


def mutate_tree(tree, donor, random, odd=ODD_VALUES):
    """Changes one place in `tree`, perhaps with a part of `donor`. Neither may be empty."""
    parent, key = _place(tree, random)
    source, source_key = _place(donor, random)
    value = parent[key]
    match random.randrange(8):
        case 0:
            del parent[key]
        case 1:
            parent[key] = deepcopy(source[source_key])
        case 2 if isinstance(parent, list):
            parent.insert(random.randrange(len(parent)), deepcopy(value))
        case 2:
            parent[str(source_key)] = deepcopy(source[source_key])
        case 3 if type(value) is int:
            parent[key] = random.choice([value + 1, value - 1, -value, value * 10, str(value)])
        case 3 if isinstance(value, str):
            cut = random.randrange(len(value) + 1)
            parent[key] = value[:cut] + random.choice("\n\0 -9Aé\u2028") + value[cut + 1 :]
        case _:
            parent[key] = deepcopy(random.choice(odd))
