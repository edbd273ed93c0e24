from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from housepoker._core import Ranking
from housepoker.cards import parse_cards
from housepoker.errors import RulesError
from housepoker.rules import compile_house_way, house_way_names, load_house_way, load_rules
from housepoker.rules.values import read_ranks, write_ranks

CLASSIC = 'extends = "classic"\n'


def rule(name="mine", front="two highest singles", **conditions):
    keys = {"name": name, "front": front, **conditions}
    return "[[rule]]\n" + "".join(f"{key} = {value!r}\n" for key, value in keys.items())


def front(way, cards):
    return "".join(sorted(card.rank or "A" for card in compile_house_way(way).set(cards).front))


@pytest.mark.parametrize("name", house_way_names())
@pytest.mark.parametrize("wheel", ["second", "lowest"])
@pytest.mark.parametrize("joker", ["highest", "ace"])
def test_shipped_ways_set_every_hand_and_use_every_rule(name, wheel, joker):
    counts = compile_house_way(name, Ranking("pai-gow", wheel=wheel, joker_in_flush=joker)).prove()
    assert sum(counts) == comb(53, 7)
    assert all(counts)


@pytest.mark.parametrize(
    ("cards", "classic", "foxwoods", "trump_plaza"),
    [
        ("As Ah Ad Ac Jk Ks Kh", "KK", "KK", "KK"),
        ("As Jk Qs Qh Qd 7s 2s", "AA", "AA", "AA"),
        ("Qs Qh Qd Qc As 7h 2d", "7A", "QQ", "7A"),
        ("Js Jh 4d 4c As 7h 2d", "7A", "44", "7A"),
        ("9s 9h 4d 4c Ks 7h 2d", "7K", "44", "7K"),
        ("9s 9h 8d 8c Ks 4h 2d", "4K", "88", "88"),
        ("9s 9h 8d 8c 7s 6h 5d", "89", "88", "88"),
        ("Ts Th Ad 9c 8s 7h 6d", "AT", "AT", "AT"),
        ("Ks Kh As 9s 4s 2s 7d", "7K", "9A", "7K"),
        ("8s 8h 8d 2c 2s Ah Kd", "22", "22", "AK"),
    ],
)
def test_where_the_shipped_ways_differ(cards, classic, foxwoods, trump_plaza):
    assert [front(way, cards) for way in house_way_names()] == [classic, foxwoods, trump_plaza]


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("7-J", "789TJ"),
        ("7 – j", "789TJ"),
        ("Sevens to jacks", "789TJ"),
        ("A K", "KA"),
        ("AK", "KA"),
        ("2-4, 10", "234T"),
        (["sixes", 10], "6T"),
    ],
)
def test_ranks(text, ranks):
    assert read_ranks(text) == sum(1 << "23456789TJQKA".index(rank) for rank in ranks)


@given(st.integers(1, 2**13 - 1))
def test_ranks_read_back(mask):
    assert read_ranks(write_ranks(mask)) == mask


def test_new_rules_go_first_and_namesakes_replace(write):
    rules = rule("Four aces", hand="four of a kind", set="A") + rule(hand="one pair")
    path = write(CLASSIC + rules)
    inherited = [
        each.name.replace("four aces", "Four aces") for each in load_house_way("classic").rules
    ]
    assert [each.name for each in load_house_way(path).rules] == ["mine", *inherited]
    assert front(path, "As Ah Ad Ac 9s 7h 2d") == "79"


@pytest.mark.parametrize("name", house_way_names())
def test_a_way_written_out_loads_back(write, name):
    assert load_house_way(write(load_house_way(name).to_toml())) == load_house_way(name)


def test_compiled_ways_are_cached_by_content(write):
    assert compile_house_way("classic") is compile_house_way("Classic")
    assert compile_house_way("classic") is compile_house_way(load_house_way("classic"))
    first = compile_house_way(str(write(CLASSIC)))
    assert compile_house_way(str(write(CLASSIC))) is first
    assert compile_house_way(str(write('extends = "foxwoods"'))) is not first


@pytest.mark.parametrize(
    "text",
    [
        rule(hand="no pair", front="second and third singles"),
        CLASSIC + rule(hand="no pair", front="two highest singles"),
        CLASSIC + rule(hand="no pair", front="highest pair"),
    ],
    ids=["no rule fits", "foul", "no such front"],
)
def test_a_broken_way_is_refused_with_a_hand_even_under_a_shipped_name(write, text):
    path = write(text, "classic.toml")
    with pytest.raises(RulesError, match=r"classic\.toml: .*\w\w( \w\w){6}") as caught:
        compile_house_way(path)
    words = (word.strip(":;,.()") for word in str(caught.value).split())
    cards = [word for word in words if len(word) == 2 and word[0] in "23456789TJQKA"]
    assert len(parse_cards(cards[:7])) == 7
    with pytest.raises(RulesError):
        _ = load_rules("pai-gow", house_way=path).way


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        (rule(hand="no pair", front="second and third singles"), "add a rule"),
        (CLASSIC + rule(hand="no pair", front="two highest singles"), "name another front"),
    ],
    ids=["no rule fits", "foul"],
)
def test_a_failed_proof_gives_the_likely_fix(write, text, fix):
    with pytest.raises(RulesError, match=fix):
        compile_house_way(write(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (rule() + rule("b", hand="two pair"), r"rule\[2\].hand: .*did you mean 'two pairs'"),
        (rule(front="top pair"), r"rule\[1\].front: 'top pair' is not a choice"),
        (rule(front=[]), r"rule\[1\].front: is empty"),
        (rule(fronts="x"), r"rule\[1\].fronts: unknown key; did you mean 'front'"),
        (rule(set="J-7"), r'rule\[1\].set: .*"7-J"'),
        (rule(set="1"), r"rule\[1\].set: '1' is not a rank"),
        (rule(set=""), r"rule\[1\].set: names no rank"),
        (rule(complete="maybe"), r"rule\[1\].complete: must be true or false"),
        (rule() + rule("MINE"), r"rule\[2\].name: two rules are called"),
        ('[[rule]]\nname = "x"', r"rule\[1\].front: this key is missing"),
        ('[rule]\nname = "x"', "rule: .*double brackets"),
        ("".join(rule(str(n)) for n in range(251)), "rule: .*1 to 250 rules"),
        ('family = "stud"', "this is not a house way"),
        ('extends = "clasic"', "extends: .*did you mean 'classic'"),
        ('extends = "game.toml"', "extends: the files form a cycle"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_gives_the_rule_and_the_fix(write, text, message):
    with pytest.raises(RulesError, match=rf"game\.toml: {message}"):
        load_house_way(write(text))


def test_a_way_needs_the_pai_gow_ranking():
    with pytest.raises(RulesError, match="pai-gow ranking"):
        compile_house_way("classic", "standard")
