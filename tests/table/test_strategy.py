import pytest

from housepoker.table import Bet, Deal, Exchange, Fold, Raise, StackedDeck, basic, stack
from tests.table.helpers import PAIR, bet, net, play, seated

ROYAL_DRAW = "Ah Kh Qh Jh 3c"


def drawing(**options):
    deck = StackedDeck(stack(ROYAL_DRAW, dealer=PAIR, draws="Th"))
    table = seated("five-card-poker", deck=deck, **options)
    bet(table, 10)
    return table


def test_hints_and_absent_seats_buy_a_card():
    table = drawing()
    assert table.hint(1) == Exchange("3c")
    table.act_for(1)
    assert net(table) == (2010 - 10) * 100


@pytest.mark.parametrize(("cents", "move"), [(2999, Raise()), (1999, Fold())])
def test_the_next_best_move_when_the_best_costs_too_much(cents, move):
    table = drawing()
    table.set_balance(1, cents=cents)
    assert table.hint(1) == move


def test_a_tables_own_strategy_gives_hints_and_plays():
    table = drawing(strategy=lambda rules, view: Fold())
    assert table.hint(1) == Fold()
    table.act_for(1)
    assert net(table) == -1000


def test_the_first_boxs_cards_count_for_the_second():
    def hint(first):
        deck = StackedDeck(stack(first, "7h 5h 3h 2h Kc", dealer="7c 7d 5s 4s As", draws="Td"))
        table = seated("five-card-poker", deck=deck)
        play(table, Bet.of(10, box=1), Bet.of(10, box=2), Deal(), Fold())
        return table.hint(1)

    # The draw to the flush is worth its fee with nine hearts unseen, and not with four.
    assert hint("Qc Jd 6c 6d 3s") == Exchange("Kc")
    assert hint("Qh Jh Th 9h 8h") == Fold()


def test_face_up_the_hint_beats_the_dealer_and_an_absent_seat_gets_the_house_way():
    # The house way keeps both low pairs behind the ace and loses the front; split, both win.
    table = seated("pai-gow-face-up", ("9s 9h 4d 4c As 7h 2d", "Ah Kd 8s 8c 6h 3d 2c"))
    bet(table, 10)
    assert set(table.hint(1).front) == {"4d", "4c"}
    assert set(table.hint(1, basic).front) == {"As", "7h"}
    table.act_for(1)
    assert net(table) == 0
