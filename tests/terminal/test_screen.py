"""The full-screen table, driven by keys and clicks."""

import asyncio
import io

import pytest
from rich.console import Console

from housepoker.rules import load_rules
from housepoker.table import Bet, Deal, Fold, StackedDeck, Table, stack
from housepoker.terminal.screen.app import TableApp
from housepoker.terminal.session import Session
from tests.families import TWO_STREETS

FULL_HOUSE = stack("Kh Kd Ks 4c 4d", dealer="Ac Qd Qh 9s 2c")
TWO_PAIRS = stack("As Ad Kc Kd 9s 7h 2c", dealer="Qs Jh 9c 7d 5s 4h 2d")


class Player:
    def __init__(self, pilot, session):
        self.pilot, self.app, self.session = pilot, pilot.app, session

    async def press(self, keys):
        await self.pilot.press(*keys.split())

    async def click(self, text):
        """Where the text last shows."""
        lines = self.app.table.canvas.text().splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        await self.pilot.click(offset=(lines[y].rindex(text), y))

    @property
    def screen(self):
        return " ".join(self.app.table.canvas.text().split())

    @property
    def page(self):
        console = Console(file=io.StringIO(), width=200)
        console.print(self.app.screen.query_one("Static").content)
        return " ".join(console.file.getvalue().split())

    @property
    def stakes(self):
        return {(s.box, s.wager): s.cents for s in self.session.view.seats[0].stakes}


def at_table(game, *rounds, bots=0, turbo=True):
    """Makes a test of a coroutine that plays these rounds at 80 × 24."""

    def decorate(script):
        async def drive():
            session = Session(Table(game, deck=StackedDeck(*rounds)), 100_000, bots)
            async with TableApp(session, turbo=turbo).run_test(size=(80, 24)) as pilot:
                await script(Player(pilot, session))

        return lambda: asyncio.run(drive())

    return decorate


@at_table("caribbean-stud", FULL_HOUSE, FULL_HOUSE, FULL_HOUSE)
async def test_stud_by_function_keys_and_by_letters(player):
    await player.press("up b space right b f2")
    assert "You have a full house, kings full of fours." in player.screen
    assert "Raise 20" in player.screen
    await player.press("f4")
    assert "YOU WIN 249.00" in player.screen
    await player.press("a")
    assert player.stakes == {(1, "ante"): 1000, (1, "progressive"): 100}
    await player.press("D f3")
    assert "YOU LOSE 11.00" in player.screen
    await player.press("j r")
    assert "Balance 1,637.00" in player.screen  # 1,238 + 20 + 7 × 40 + 99


@at_table("caribbean-stud", FULL_HOUSE)
async def test_betting_by_mouse(player):
    await player.click("25")
    await player.click("ANTE")
    await player.click("PROGRESSIVE")
    await player.click("Double and deal")
    assert player.session.view.hand.stakes_cents == {"ante": 5000, "progressive": 100}


@at_table("caribbean-stud", FULL_HOUSE)
async def test_undo_clear_and_typed_stakes(player):
    await player.press("3 b x b u")
    assert player.stakes == {(1, "ante"): 5000}
    await player.press("i 9 9 9 enter")
    assert "The ante must be from 1.00 to 100.00, not 999.00." in player.screen
    await player.press("i 7 full_stop 5 enter")
    assert player.stakes == {(1, "ante"): 750}
    await player.press("c d")
    assert "Place an ante before the deal." in player.screen
    assert player.session.balance_cents == 100_000


@at_table(
    "five-card-poker",
    stack("2h 5h 9h Jh 3c", "7c 7d 7s 4d 8s", dealer="Ac Qd Qh 9s 2c", draws="Kh"),
)
async def test_two_boxes_and_the_exchange(player):
    await player.press("2 b")
    await player.click("BOX 4")
    await player.press("right b d e")
    assert "Pick a card first" in player.screen
    assert "sevens" not in player.screen
    await player.press("h")
    assert "Expected net, in antes: exchange 3♣" in player.screen
    await player.press("1 4 e")
    assert "Flush, king high" in player.screen
    await player.press("e")
    assert "This hand cannot exchange now" in player.screen
    await player.press("r f")
    # The flush wins 5 + 5 × 10 less the fee of 5; the fold loses 5; the bonus wins 7.
    assert "YOU WIN 52.00" in player.screen


@at_table("oasis-poker", stack("Jh 9c 7d 4s 2c", dealer="Ac Qd Qh 9s 2d", draws="Kh Kd Ks 4c 4d"))
async def test_exchanging_several_cards(player):
    await player.press("2 b d e")
    assert "Pick 1 to 5 cards first" in player.screen
    await player.press("1 2 3")
    assert "Exchange 15" in player.screen
    await player.press("4 5")
    assert "Exchange 5" in player.screen
    await player.press("e f")
    assert "forces the raise" in player.screen
    await player.press("r")
    # The full house wins 5 + 7 × 10, less the fee of 5.
    assert "YOU WIN 70.00" in player.screen


@at_table("pai-gow", TWO_PAIRS)
async def test_setting_names_both_hands_and_explains_a_foul(player):
    await player.press("b d enter")
    assert "Pick 2 cards first" in player.screen
    await player.press("1 2 enter")
    assert "Foul! The back must outrank the front" in player.screen
    assert player.session.view.phase == "setting"
    await player.press("3")
    await player.click(" K ")
    assert "Back: pair of aces │ Front: pair of kings" in player.screen
    await player.click("Set hand")
    assert "YOU WIN 4.75" in player.screen


@at_table("caribbean-stud", stack("2c 4d 6h 9s Jc", dealer="Ac Qd Qh 8s 3c"))
async def test_the_hint_gives_each_moves_value(player):
    await player.press("b d h")
    assert "Hint: fold. Expected net, in antes: fold -1.000, raise -1." in player.screen


@at_table("pai-gow-face-up", TWO_PAIRS)
async def test_the_hint_picks_a_front_and_lists_every_setting(player):
    await player.press("b d h h")
    assert "+1.0000 pair of aces behind (house way)" in player.page
    await player.press("h enter")
    assert "YOU WIN 5.00" in player.screen


BOARD = stack("Ah As", dealer="9c 9d", draws="2c 5d Kd 7s 3h")


@at_table(TWO_STREETS, BOARD, BOARD)
async def test_a_game_with_a_board_and_sizes_of_bet(player):
    await player.press("2 b d r")
    assert "Choose how much to play" in player.screen
    assert "1 Play 3×: 15 2 Play 4×: 20" in player.screen
    await player.press("k h")
    assert "Hint: play 1×." in player.screen
    await player.press("2")
    assert "YOU WIN 15.00" in player.screen
    await player.press("g")
    await player.click("Play 4×")
    assert "YOU WIN 25.00" in player.screen


BANKED = stack("As Ad Kc Kd 9s 7h 2c", "Qc Jd 9d 7c 5h 4c 2h", dealer="Qs Jh 9c 7d 5s 4h 2d")


@at_table("pai-gow-banking", *[BANKED] * 4, bots=1)
async def test_the_bank_is_offered_and_passes_to_a_bot(player):
    await player.press("b d w")
    assert "Will you bank?" in player.screen
    assert "Take the bank 15" in player.screen
    await player.press("y w")
    assert "YOU WIN 14.25" in player.screen
    await player.press("enter w g")
    assert "BOT 2 BANKS" in player.screen


@at_table(load_rules("caribbean-stud", title="[red]Mine[/]", max_payout=777), FULL_HOUSE)
async def test_pages_come_from_the_rules_and_the_session(player):
    await player.press("b d r f10")
    assert "[red]Mine[/]" in player.screen
    assert "[red]Mine[/]" in player.page
    assert "at most 777" in player.page
    await player.press("g escape l")
    assert player.session.view.phase == "betting"
    assert "Round 1 +15.00 raise Dealer A♣ Q♦ Q♥ 9♠ 2♣" in player.page
    await player.press("l m")
    assert "1 Win raise +14.00 1,015.00" in player.page
    await player.press("m p")
    assert "Royal flush 100 to 1" in player.page


@at_table("caribbean-stud", *[FULL_HOUSE] * 11)
async def test_a_long_history_comes_in_sheets(player):
    for action in [Bet.of(1), Deal(), Fold()] * 11:
        player.session.apply(action)
    await player.press("l")
    assert player.page.startswith("Round 11 ")
    await player.press("right")
    assert player.page.startswith("Round 1 ")


@at_table("caribbean-stud", FULL_HOUSE, turbo=False)
async def test_options_and_the_animation(player):
    bells = []
    player.app.bell = lambda: bells.append(True)
    await player.press("f9 2 3 escape b d r")
    assert player.app.table.canvas.text().splitlines()[1].index("JACKPOT") < 10
    while player.app.table.controls.earlier:
        await player.pilot.pause(0.1)
    assert "YOU WIN 15.00" in player.screen
    assert len(bells) == 1


@pytest.mark.parametrize("key", ["f12", "escape", "q"])
def test_quitting_in_a_round_loses_nothing(key):
    @at_table("caribbean-stud", FULL_HOUSE)
    async def quit_early(player):
        await player.press(f"b d {key}")
        assert player.app.return_code == 0
        player.session.finish()
        assert player.session.balance_cents == 101_500

    quit_early()
