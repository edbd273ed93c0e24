"""The one place that lists where today's behaviour differs from the release, and why.

Only a wrong result or misleading words may be corrected. Keep each entry as narrow as it can be,
and test the right value where that behaviour is tested.
"""

# (a regular expression, its replacement, why): applied to the released text before comparing.
REWORDED: list[tuple[str, str, str]] = []

# The same, but applied to today's text, where that says more. A line that comes to nothing is new.
EXPANDED: list[tuple[str, str, str]] = [
    (r"no game \(\w+ high: no pair or ace-king\)", "no game", "It named no card, and no cause."),
    (r"ace-king \(then \w+, \w+, \w+\)", "ace-king", "It named no kicker."),
    (r"three pairs, (\w+), (\w+) and \w+", r"two pair, \1 and \2", "It left out a pair."),
    (r" The second box is played after .*", "", "It did not say that a later box does better."),
    (r"^(Jackpot|A jackpot prize)! .*", "", "Nobody said that the jackpot was won."),
]

# (a place as a failure names it, with * for any text, why): a difference there is let pass.
CORRECTED: list[tuple[str, str]] = [
    ("commands/rules show five-card-poker/sections/4/title", "it is spelt as on the cloth"),
    ("commands/rules show five-card-poker/sections/4/sentences", "side bets are worded alike"),
    ("commands/rules show caribbean-stud/sections/3/title", "it is spelt as on the cloth"),
    ("commands/rules show caribbean-stud/sections/3/sentences", "side bets are worded alike"),
    (
        "commands/rules show caribbean-stud/sections/3/tables/0/rows/*/1",
        "prizes are sums, as on the cloth",
    ),
    ("commands/rules show pai-gow-face-up/sections/4/sentences", "side bets are worded alike"),
    ("commands/rules show pai-gow-face-up/sections/5/sentences", "side bets are worded alike"),
    ("rulings/*/refused/text", "a refusal names what the game lacks, and no other game"),
    ("simulations/pai-gow-face-up/*", "the default ignored the dealer's open cards"),
    ("tables/pai-gow-face-up*/hints/*/front/*", "of equal settings, the hint is the house way's"),
    ("commands/analyze *pai-gow*/notes*", "a Pai Gow edge now says what it depends on"),
    ("commands/sweep pai-gow*/notes*", "a Pai Gow edge now says what it depends on"),
    ("commands/sweep caribbean-stud max_payout*/notes", "it did not say that the cap applies"),
    (
        "commands/analyze caribbean-poker*--chart/chart/100/T",
        "it gave the move of most suits, and the other is worth more",
    ),
    ("names/housepoker/Analysis/parameters/*", "only `analyze` makes one; the attributes stay"),
    ("names/housepoker/Analysis/members/priced", "undocumented, and `return_table` over again"),
]
