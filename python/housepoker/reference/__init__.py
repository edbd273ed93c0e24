"""A second implementation of the games, in plain Python, to check the first against.

It shares no code with the rest of the package, and is written to be read rather than to be quick.
Cards are strings (``"As"``, ``"Td"``, ``"Jk"``), given as a collection or with spaces between them.
Money is in integer cents, and rates are ``Fraction``s. Bad cards raise a plain ``ValueError``.
``**ranking`` stands for ``wheel`` and ``joker_in_flush``.

Hands
    ``evaluate(cards, pai_gow=False, **ranking)`` gives a ``Value(level, ranks)``.
    ``best_hand(cards, "three-card")`` takes any number of cards, and other rankings.
Setting Pai Gow hands
    ``settings``, ``legal_settings``, ``is_foul``, ``values`` and ``house_way``.
Settling Pai Gow
    ``pai_gow_outcome``, ``commission_on``, ``settle_pai_gow``, ``settle_banked_round`` and
    ``seat_offered_bank``.
Pai Gow side bets
    ``fortune_line``, ``settle_fortune``, ``envy`` and ``settle_insurance``.
Any side bet, as a rule file spells it
    ``lines_that_fit(bet, Deal(player, dealer, ...))`` and ``settle_side_bet(bet, lines, stake)``.
Stud
    ``qualifies``, ``raises``, ``stud_outcome`` and ``settle_stud``; for five-card poker also
    ``settle_bonus``, ``exchange_fee``, ``may_ante`` and ``may_exchange``.
Games of streets
    ``settle_streets``, ``street_moves`` and ``street_values``, on the dictionary of a rule file.
The progressive bet
    ``settle_jackpot(meter, [JackpotSeat(...)], JackpotRules(...))``; for any bet with a
    meter, ``settle_meter(bet, meter, reserve, [MeterSeat(...)])``.

>>> evaluate("Ad 3s 5c 5h Jk", pai_gow=True).ranks
(14, 14, 5, 5, 3)
>>> house_way("9s 9h 4d 4c Ks 7h 2d").front
('Ks', '7h')
>>> settle_stud("9s 9h 9d 4c 4s", "As Kd 7c 5h 2d", ante=1000)
15000
"""

from .cards import DECK, JOKER
from .evaluation import CATEGORIES, Value, evaluate
from .house_ways import HOUSE_WAYS, house_way
from .jackpot import JackpotResult, JackpotRules, JackpotSeat, settle_jackpot
from .meter import MeterResult, MeterSeat, settle_meter
from .pai_gow import (
    BankedResult,
    commission_on,
    pai_gow_outcome,
    seat_offered_bank,
    settle_banked_round,
    settle_pai_gow,
)
from .patterns import Deal, lines_that_fit, settle_side_bet
from .setting import Setting, is_foul, legal_settings, settings, values
from .short_hands import best_hand
from .side_bets import (
    ENVY_PRIZES,
    FORTUNE_PAYTABLE,
    INSURANCE_PAYTABLE,
    envy,
    fortune_line,
    settle_fortune,
    settle_insurance,
)
from .streets import settle_streets, street_moves, street_values
from .stud import (
    BONUS_PAYTABLE,
    OASIS_FEES,
    PAYTABLE,
    exchange_fee,
    may_ante,
    may_exchange,
    qualifies,
    raises,
    settle_bonus,
    settle_stud,
    stud_outcome,
)

__all__ = [
    "BONUS_PAYTABLE",
    "CATEGORIES",
    "DECK",
    "ENVY_PRIZES",
    "FORTUNE_PAYTABLE",
    "HOUSE_WAYS",
    "INSURANCE_PAYTABLE",
    "JOKER",
    "OASIS_FEES",
    "PAYTABLE",
    "BankedResult",
    "Deal",
    "JackpotResult",
    "JackpotRules",
    "JackpotSeat",
    "MeterResult",
    "MeterSeat",
    "Setting",
    "Value",
    "best_hand",
    "commission_on",
    "envy",
    "evaluate",
    "exchange_fee",
    "fortune_line",
    "house_way",
    "is_foul",
    "legal_settings",
    "lines_that_fit",
    "may_ante",
    "may_exchange",
    "pai_gow_outcome",
    "qualifies",
    "raises",
    "seat_offered_bank",
    "settings",
    "settle_banked_round",
    "settle_bonus",
    "settle_fortune",
    "settle_insurance",
    "settle_jackpot",
    "settle_meter",
    "settle_pai_gow",
    "settle_side_bet",
    "settle_streets",
    "settle_stud",
    "street_moves",
    "street_values",
    "stud_outcome",
    "values",
]
