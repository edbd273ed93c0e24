import pytest

from housepoker import check_rules
from housepoker.rules import load_rules, preset_names, rules_from_dict
from tests.bets import with_bet

SHADOWED = """extends = "classic"
[[rule]]
name = "every single pair"
hand = "one pair"
front = "two highest singles"
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.toml"


def test_list(cli):
    listing = cli("rules", "list", "--json").json
    assert len(listing["games"]) == 15
    assert [way["name"] for way in listing["house_ways"]] == ["classic", "foxwoods", "trump-plaza"]
    out = cli("rules", "list").out
    assert all(entry["name"] in out for entries in listing.values() for entry in entries)


@pytest.mark.parametrize("name", preset_names())
def test_show_in_every_form(cli, file, name):
    rules = load_rules(name)
    document = cli("rules", "show", name, "--json").json
    assert rules_from_dict(document["rules"]) == rules
    out = cli("rules", "show", name).out
    assert all(section["title"] in out for section in document["sections"])
    file.write_text(cli("rules", "show", name, "--toml").out)
    assert load_rules(file) == rules


def test_show_a_house_way_by_name_or_file(cli, file):
    assert "whichever is best" in " ".join(cli("rules", "show", "foxwoods").out.split())
    file.write_text(SHADOWED)
    assert cli("rules", "show", file, "--json").json["kind"] == "house_way"


def test_a_title_is_not_markup(cli, file):
    file.write_text('extends = "pai-gow"\ntitle = "[/bold] :smile:"')
    assert cli("rules", "show", file).out.startswith("[/bold] :smile:")


def test_check_a_stud_file(cli, file):
    file.write_text('extends = "caribbean-stud"')
    assert cli("rules", "check", file).out == "OK: 'mine' is a valid stud game.\n"
    assert cli("rules", "check", file, "--json").json["house_way"] is None


def test_check_counts_hands_and_lists_rules_that_never_fire(cli, file):
    file.write_text(SHADOWED)
    proof = cli("rules", "check", file, "--json").json["house_way"]
    assert (proof["hands"], proof["never_fire"]) == (154_143_080, ["one pair"])
    # The published count of seven-card hands that make nothing.
    assert proof["rules"][-1] == {"name": "no pair", "hands": 24_780_420}
    assert cli("rules", "check", file).out.endswith("take them all.\none pair\n")


def test_check_proves_the_way_that_a_game_names(cli, file):
    file.with_name("way.toml").write_text(SHADOWED.replace("one pair", "no pair"))
    file.write_text('extends = "pai-gow"\nhouse_way = "way.toml"')
    code, out, err = cli("rules", "check", file, "--json")
    assert (code, out) == (2, "")
    assert "foul" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "paigow"], "'pai-gow'?"),
        (["show", "foxwood"], "'foxwoods'?"),
        (["show", "pai-gow", "--toml", "--json"], "choose one"),
        (["check", "missing.toml"], "missing.toml: cannot read"),
    ],
)
def test_mistakes(cli, arguments, cause):
    code, out, err = cli("rules", *arguments)
    assert (code, out) == (2, "")
    assert cause in err


def test_a_house_way_is_known_by_its_ancestors(cli, tmp_path):
    (tmp_path / "parent.toml").write_text('extends = "classic"')
    child = tmp_path / "child.toml"
    child.write_text('extends = "parent.toml"')
    assert cli("rules", "show", child, "--json").json["kind"] == "house_way"
    for text, cause in [
        ('extends = "clasic"', "did you mean 'classic'"),
        ('extends = "classic"\n[[rules]]\nname = "a"', "rules: unknown key; did you mean 'rule'"),
        ('extends = "classic"\ncommission = 0.04', "commission: unknown key"),
        ('extends = "pai-gow"\n[[rule]]\nname = "a"', "rule: unknown key"),
    ]:
        child.write_text(text)
        assert cause in cli("rules", "check", child).err


DEAD_LINES = """extends = "caribbean-stud"
[side_bets.ours]
limits = [1, 25]
[side_bets.ours.lines]
any_flush = { suited = 5, pays = 50 }
flush = { hand = "flush", pays = 20 }
suited_pair = { hand = "pair", suited = 5, pays = 10 }
pair = { hand = "pair", pays = 1 }
aces = { hand = "pair", rank = "A", pays = 1 }
trips = { hand = "three_of_a_kind", pays = 3 }
envied = { hand = "three_of_a_kind", rank = "A", pays = 2, envy = 5 }
"""


def test_check_warns_of_lines_that_never_fit_or_never_pay(cli, tmp_path):
    (file := tmp_path / "ours.toml").write_text(DEAD_LINES)
    found = cli("rules", "check", file, "--json").json
    assert found == check_rules(file).to_dict()
    assert found["side_bets"]["ours"] == {
        "never_fit": ["suited_pair"],
        "never_pay": {"flush": ["any_flush"], "aces": ["pair"]},
    }
    code, out, _ = cli("rules", "check", file)
    assert (code, out.count("Warning")) == (0, 3)
    assert "'suited_pair' of the side bet 'ours' can never fit" in out
    assert "'flush' of the side bet 'ours' can never pay: whenever it fits, 'any_flush'" in out


def test_check_refuses_an_unknown_condition_by_name(cli, tmp_path):
    (file := tmp_path / "ours.toml").write_text(DEAD_LINES.replace("rank", "sparkle"))
    code, _, err = cli("rules", "check", file)
    assert code == 2
    assert "side_bets.ours.lines.aces.sparkle: unknown key" in err


def test_check_says_when_it_cannot_tell():
    lines = {"ten_suited": {"suited": 10, "pays": 9}}
    result = check_rules(with_bet("pai-gow", lines, cards=["player", "dealer"]))
    assert result.findings["side_bets"]["extra"] is None
    assert result.warnings == (
        "The side bet 'extra' cannot be counted, so its lines are unchecked.",
    )
