"""Hands for the dealers' drill: one that a chosen rule decides, and a player's against it."""

from functools import lru_cache
from random import Random

from housepoker._core import Setting
from housepoker.cards import JOKER, PAI_GOW_DECK, Card
from housepoker.families.pai_gow import settle
from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.games.results import Showdown, Verdict

_STEPS, _PLAYERS = 120, 300
# By the hands that the player wins. A win goes on to be paid, and a copy is often misread.
_WEIGHTS, _COPY_WEIGHT = (1, 1, 4), 1


@lru_cache(maxsize=32)
def examples(rules: PaiGowRules) -> dict[str, tuple[Card, ...]]:
    """A hand for each rule of the way that decides any."""
    return {str(each.rule): each.front + each.back for each in rules.way.examples() if each}


def hand_for(rules: PaiGowRules, rule: str, random: Random) -> list[Card]:
    """The rule's example, after many random changes that each leave it to that rule."""
    hand = list(examples(rules)[rule])
    for _ in range(_STEPS):
        changed = _changed(hand, random)
        if rules.way.set(changed).rule == rule:
            hand = changed
    return random.sample(hand, len(hand))


def spread_hand(rules: PaiGowRules, random: Random) -> list[Card]:
    """A hand for one of the rules, each as likely."""
    return hand_for(rules, random.choice(list(examples(rules))), random)


def _changed(hand: list[Card], random: Random) -> list[Card]:
    """With one card replaced, or the ranks moved along, or two ranks or two suits swapped."""
    ranks, suits, how = list(range(13)), list(range(4)), random.randrange(5)
    if how < 2:
        new = random.choice(PAI_GOW_DECK)
        return hand if new in hand else [new, *random.sample(hand, len(hand) - 1)]
    if how == 2:
        by = random.randrange(1, 13)
        ranks = ranks[by:] + ranks[:by]
    else:
        order = ranks if how == 3 else suits
        one, other = random.sample(order, 2)
        order[one], order[other] = other, one
    places = ((card, *divmod(int(card), 4)) for card in hand)
    return [c if c == JOKER else PAI_GOW_DECK[4 * ranks[r] + suits[s]] for c, r, s in places]


def judge(game: PaiGowRules, player: Setting, dealer: Setting) -> Verdict:
    mine, theirs = (tuple(map(str, each.front + each.back)) for each in (player, dealer))
    return settle.judge(game, Showdown(mine, theirs, theirs))


def player_against(game: PaiGowRules, dealer: Setting, random: Random) -> Setting:
    left = [card for card in PAI_GOW_DECK if card not in dealer.front + dealer.back]
    found = {}
    for _ in range(_PLAYERS):
        player = game.way.set(random.sample(left, 7))
        front = player.front_value.strength - dealer.front_value.strength
        back = player.back_value.strength - dealer.back_value.strength
        found[(front > 0) + (back > 0), not (front and back)] = player
    weights = [_COPY_WEIGHT if copy else _WEIGHTS[won] for won, copy in found]
    return random.choices(list(found.values()), weights)[0]


def stake_cents(game: PaiGowRules, random: Random) -> int:
    """In whole chips, and within the game's limits."""
    limits = random.choice(game.limits)
    chip = random.choice([100, 500, 500, 2500])
    cents = limits.minimum_cents + chip * random.randrange(20)
    return min(cents, limits.maximum_cents)
