import os
import re
from fractions import Fraction
from pathlib import Path

import pytest

from housepoker.errors import InputTypeError, RulesError
from housepoker.rules import PaiGowRules, load_house_way, load_rules
from housepoker.rules.loading import load_any
from housepoker.rules.side_bets import Bet, Line

STUD = 'extends = "caribbean-stud"\n'
PAI_GOW = 'extends = "pai-gow"\n'
CLEAN = f"""{STUD}title = "Café"
max_payout = 5000

[paytable]
royal_flush = 200

[jackpot]
top_up = false
contribution = 0.7
"""


def test_a_file_changes_only_what_it_names(write):
    rules, parent = load_rules(write(CLEAN, "mine.toml")), load_rules("caribbean-stud")
    assert (rules.name, rules.title, rules.description) == ("mine", "Café", "")
    assert rules.max_payout_cents == 500_000
    assert rules.paytable == {**parent.paytable, "royal_flush": 200}
    assert (rules.jackpot.top_up, rules.jackpot.contribution) == (False, Fraction(7, 10))
    assert rules.jackpot.fixed_prizes == parent.jackpot.fixed_prizes


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper().replace("CAFÉ", "Café"),
        CLEAN.replace("_", "-"),
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
        CLEAN.replace('"Café"', "\u201cCafe\u0301\u201d"),
        CLEAN.replace("0.7", '"70 %"').replace("200", '"200 to 1"'),
        CLEAN.replace("5000", '"5000.00"').replace("false", '"No"'),
        f"```toml\n{CLEAN}```\n",
        f"format = 1\n# {'.' * 200}\n{CLEAN}",
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_save_it(write, content):
    assert load_rules(write(content)) == load_rules(write(CLEAN))


@pytest.mark.parametrize("off", ["false", '"none"'])
def test_switching_things_off(write, off):
    text = f'extends = "five-card-poker"\nmax_payout = {off}\nexchange = {off}\n'
    rules = load_rules(write(f"{text}bonus.paytable.straight = {off}"))
    assert (rules.max_payout_cents, rules.exchange) == (None, None)
    assert ("straight" in rules.bonus.paytable, "flush" in rules.bonus.paytable) == (False, True)


def test_true_switches_a_section_on_or_leaves_it_on():
    assert load_rules("caribbean-stud", exchange=True).exchange.fee_antes == 1
    assert load_rules("caribbean-stud", jackpot=True) == load_rules("caribbean-stud")


@pytest.mark.parametrize("limits", [[2, 5.5], [(2, "5.50")], {"minimum": 2, "maximum": 5.5}])
def test_limits_replace_the_parents_tiers(limits):
    [tier] = load_rules("pai-gow", limits=limits).limits
    assert (tier.minimum_cents, tier.maximum_cents) == (200, 550)


def test_overrides_stack_and_leave_the_preset_alone():
    rules = load_rules(load_rules("pai-gow", commission=0.04), wheel="Lowest")
    assert (rules.commission, rules.way.ranking.wheel) == (Fraction(1, 25), "lowest")
    assert load_rules("pai-gow").commission == Fraction(1, 20)
    assert load_rules(rules) is rules


def test_parts_of_other_rules_replace_whole_and_keep_their_units():
    parent = load_rules("pai-gow")
    other = load_rules(parent, fortune={"envy": {"five_aces": False}})
    assert load_rules(parent, fortune=other.fortune) == other
    assert load_rules(parent, fortune={"envy": other.fortune.envy_cents}) == other
    assert load_rules(parent, house_way=load_house_way("foxwoods")).way.name == "foxwoods"


def test_paths_are_relative_to_the_file_that_names_them(write):
    write('extends = "foxwoods"\nname = "ours"', "base/way.toml")
    write(f'{PAI_GOW}house_way = "way.toml"\ncommission = "1/30"', "base/base.toml")
    rules = load_rules(write("extends = '..\\base\\base.toml'\nseats = 3", "tables/high.toml"))
    assert (rules.house_way.name, rules.commission, rules.seats) == ("ours", Fraction(1, 30), 3)


def test_an_edit_is_seen_even_at_the_same_size_and_time(write):
    parent = write(f"{STUD}seats = 2", "parent.toml")
    child, before = write('extends = "parent.toml"'), parent.stat()
    assert load_rules(child).seats == 2
    parent.write_text(f"{STUD}seats = 3")
    os.utime(parent, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load_rules(child).seats == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (STUD + "max_payot = 5", "max_payot: unknown key; did you mean 'max_payout'"),
        (STUD + "jackpot.sed = 5", "jackpot.sed: unknown key; did you mean 'seed'"),
        (STUD + "paytable.royal = 5", "paytable.royal: unknown key; did you mean 'royal_flush'"),
        (STUD + "[paytable]\nmax_payout = 5", "paytable.max_payout: .*above the first"),
        (STUD + "royal_flush = 200", r"royal_flush: .*put \[paytable\]"),
        (STUD + "commission = 0", "commission: unknown key"),
        (STUD + "paytable.flush = -1", "paytable.flush: must be a price from a push"),
        (STUD + "paytable.flush = 1.333", "paytable.flush: 1.333 is too fine"),
        (STUD + "paytable.flush = false", "paytable.flush: must be a price"),
        (STUD + "paytable.flush = 1_000_001", "paytable.flush: .* to 1,000,000"),
        (STUD + "paytable.flush = 1.000", "paytable.flush: .*write 1000 or 1"),
        (STUD + "paytable.flush = nan", "paytable.flush: must be a price"),
        ('family = "stud"\nlimits = [1, 2]\npaytable.flush = 5', "paytable.royal_flush: .*missing"),
        (STUD + "max_payout = 0", "max_payout: .*false switches it off"),
        (STUD + "max_payout = 0.001", "max_payout: .*finer than a cent"),
        (STUD + "max_payout = 25.000", "max_payout: .*write 25000 or 25"),
        (STUD + "max_payout = inf", "max_payout: .*finite"),
        (STUD + "max_payout = 1e999999999", "max_payout: .*too large"),
        (STUD + "max_payout = 25,000", "not valid TOML.*line 2.*no thousands separator"),
        (STUD + "limits = [[1, 9], [9, 1]]", r"limits\[2\].minimum: is above the maximum"),
        (STUD + "limits = []", "limits: needs 1 to 20 tiers"),
        (STUD + "limits = 5", "limits: must be a minimum and a maximum"),
        (STUD + "seats = 8", "seats: .*from 1 to 7"),
        (STUD + "boxes = 2", "boxes: is more than table_boxes"),
        (STUD + "bonus.limits = [1, 5]", "bonus.paytable: this key is missing"),
        (STUD + "jackpot = 5", "jackpot: must be a table"),
        (STUD + "jackpot.meter_shares.flush = 0.01", "jackpot.fixed_prizes.flush: .*meter_shares"),
        (STUD + 'jackpot.currency = "euros"', "jackpot.currency: .*three-letter"),
        (STUD + 'family = "pai-gow"', "family: cannot differ"),
        (STUD + 'title = "\\u001b[2J"', r"title: .*control character U\+001B"),
        (STUD + 'name = "a\\u202eb"', r"name: .*U\+202E"),
        (STUD + '"\\u001b[2J" = 1', r"'\\x1b\[2j': unknown key"),
        (STUD + "seats = 1\nSeats = 2", "'Seats' is given twice"),
        (STUD + "seats = 1\nseats = 2\n", "not valid TOML.*given twice"),
        (STUD + "format = 3\nnew_key = 1", "format: version 3 is newer"),
        (STUD + 'format = "x"', "format: must be a version"),
        (PAI_GOW + "commission = 5", 'commission: .*write "5%"'),
        (PAI_GOW + "commission = 1", "commission: would take the whole win"),
        (PAI_GOW + "commission = 5%", 'not valid TOML.*"5%"'),
        (PAI_GOW + 'commission = "1/0"', "commission: must be a rate"),
        (PAI_GOW + "commission = 1e-999999999", "commission: must be a rate"),
        (PAI_GOW + "commission = 0.0333333", "commission: .*finer than a millionth"),
        (PAI_GOW + 'wheel = "lowset"', "wheel: .*did you mean 'lowest'"),
        (PAI_GOW + "wheel = lowest", "not valid TOML.*put text in quotes"),
        (PAI_GOW + 'push_on_dealer_high = "8"', "push_on_dealer_high: .*at least nine high"),
        (PAI_GOW + "fortune.paytable.flush = 0", "fortune.paytable.flush: .*false takes the line"),
        (PAI_GOW + 'house_way = "foxwood"', "house_way: .*did you mean 'foxwoods'"),
        (PAI_GOW + 'house_way = "game.toml"', "house_way: .*extends: unknown house way 'pai-gow'"),
        ('extends = "classic"', "extends: unknown game 'classic'; the choices"),
        (STUD + "paytable.one_pair = 1", "paytable.one_pair: unknown key; did you mean 'pair'"),
        (STUD + "paytable.strait_flush = 1", "paytable.strait_flush: .*mean 'straight_flush'"),
        (PAI_GOW + "house_way = 5", "house_way: a house way is a name or a path"),
        ('extends = "pai-gow-face-up"\nplayer_banking = true', "player_banking: cannot go with"),
        ('extends = "paigow"', "extends: unknown game 'paigow'; did you mean 'pai-gow'"),
        ('extends = "gone.toml"', "extends: .*gone.toml: cannot read"),
        ('extends = "./game.toml"', "extends: the files form a cycle"),
        ("seats = 2", "extends: this key is missing"),
        ('[[rule]]\nname = "x"', "extends: this key is missing"),
        ("# nothing\n", "the file is empty"),
        (CLEAN.encode("cp1252"), "line 2 is not UTF-8"),
        ("#\n" * 140_000, "the file is too large: the limit is 256 KiB"),
        ("a = '" + "x" * 5000 + "'", "line 1 is too long"),
        ("a." * 2000 + "a = 1", "line 1 has more than 100 dots"),
        ("a = " + "[\n" * 50_000, "a value is too large or too deeply nested"),
        ("a." * 20 + "a = 1", "'a': the value is too deeply nested"),
        (STUD + "seats = " + "9" * 4500, "a value is too large"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_fault_gives_the_file_the_key_and_the_fix(write, content, message):
    path = write(content)
    with pytest.raises(RulesError, match=f"^{re.escape(str(path))}: {message}") as caught:
        load_rules(path)
    assert str(caught.value).isprintable()


def test_a_fault_in_a_parent_names_the_parent(write):
    write(f"{STUD}seats = 9", "parent.toml")
    with pytest.raises(RulesError, match=r"parent\.toml: seats"):
        load_rules(write('extends = "parent.toml"\nseats = 2'))


def test_a_cycle_is_shown(write):
    write('extends = "a.toml"', "b.toml")
    with pytest.raises(RulesError, match=r"a\.toml -> .*b\.toml -> .*a\.toml"):
        load_rules(write('extends = "b.toml"', "a.toml"))


def test_sixteen_levels_of_extends_are_the_limit(write):
    paths = [write(STUD, "1.toml")]
    paths += [write(f'extends = "{n}.toml"', f"{n + 1}.toml") for n in range(1, 17)]
    assert load_rules(paths[15]).name == "16"
    with pytest.raises(RulesError, match="limit is 16"):
        load_rules(paths[16])


def test_what_is_not_a_game(tmp_path, write, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(STUD, "mine.toml")
    for game, message in [
        ("carribean-stud", "did you mean 'caribbean-stud'"),
        ("mine", "for the file, write 'mine.toml'"),
        ("x" * 10_000, "unknown game"),
        ("~\0", "no path holds"),
        ("~\ud800", "no path holds"),
        (tmp_path, "not a regular file"),
    ]:
        with pytest.raises(RulesError, match=message):
            load_rules(game)
    with pytest.raises(InputTypeError, match="a name or a path"):
        load_rules(None)


def test_the_files_in_the_manual_load(write):
    page = Path(__file__).parents[2] / "docs" / "rule-files.md"
    examples = re.findall(r"```toml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    *games, way = (load_any(str(write(example))) for example in examples)
    assert [game.family for game in games] == ["stud"] * 2 + ["pai-gow"] * 3
    assert all(load_rules("pai-gow", house_way=way).way.prove())
    keys = {*games[0].file_keys(), *PaiGowRules.file_keys(), *way.rules[0].file_keys()}
    keys |= {*Bet.file_keys(), *Line.file_keys()} - {"meter", "share"}
    assert not [key for key in keys if f"`{key}" not in page.read_text(encoding="utf-8")]
