import pytest

import housepoker as hp
from housepoker import reference
from housepoker.families.pai_gow.ways.loading import prove_house_way

HANDS = 154_143_080


@pytest.fixture(scope="module")
def audit():
    return hp.audit_house_way("classic", examples=2)


@pytest.fixture(scope="module")
def comparison():
    return hp.compare_house_ways("classic", "foxwoods")


def advised(example):
    """The values of an example's two settings, by advice, which counts in another way."""
    options = hp.advise("pai-gow", example.first.front + example.first.back).options
    values = {frozenset(option.front): option.ev for option in options}
    return values[frozenset(example.first.front)], values[frozenset(example.second.front)], options


def sets_like(setting, way):
    front, back = [*map(str, setting.front)], [*map(str, setting.back)]
    return reference.values(front, back) == reference.values(
        *reference.house_way(front + back, way)
    )


def test_the_rules_costs_add_up_to_what_best_play_gains(audit):
    by_way, best = hp.analyze("pai-gow"), hp.analyze("pai-gow", "optimal")
    assert audit.cost_exact == by_way.house_edge_exact - best.house_edge_exact
    assert (audit.house_edge, audit.optimal_house_edge) == (by_way.house_edge, best.house_edge)
    assert round(100 * audit.cost, 1) == 0.8
    assert sum(rule.cost for rule in audit.rules) == pytest.approx(audit.cost)
    assert [rule.hands for rule in audit.rules] == prove_house_way(hp.load_house_way("classic"))
    assert sum(rule.hands for rule in audit.rules) == HANDS
    for rule in audit.rules:
        assert 0 <= rule.misplayed <= rule.hands
        assert 0 <= rule.cost == pytest.approx(rule.cost_per_hand * rule.frequency)


def test_the_dearest_hands_are_real(audit):
    dearest = sorted(audit.rules, key=lambda rule: -rule.cost)[:6]
    for rule in dearest:
        example, next_dearest = rule.examples
        by_way, best, options = advised(example)
        assert (example.first.ev, example.second.ev) == pytest.approx((by_way, best))
        assert best == options[0].ev
        assert example.gain >= next_dearest.gain > 0
        assert example.gain >= rule.cost_per_hand
        assert sets_like(example.first, "classic")


@pytest.mark.slow
def test_the_dealer_sets_by_the_way_audited():
    audit = hp.audit_house_way("foxwoods", examples=0)
    assert (audit.dealer, f"{audit.house_edge:.4%}") == ("foxwoods", "2.7211%")
    assert round(100 * audit.cost, 1) == 0.2
    assert audit.to_frame()["best"].isna().all()


def test_a_comparison_accounts_for_the_whole_gap(comparison):
    edges = {(m.player, m.dealer): m.house_edge_exact for m in comparison.matchups}
    assert comparison.gain_exact == edges["classic", "classic"] - edges["foxwoods", "classic"] > 0
    assert edges["foxwoods", "classic"] == hp.analyze("pai-gow", "foxwoods").house_edge_exact
    assert f"{float(edges['foxwoods', 'foxwoods']):.4%}" == "2.7211%"
    assert sum(case.gain for case in comparison.differences) == pytest.approx(comparison.gain)
    assert dict(comparison.summary())["The better way"].startswith("foxwoods")


def test_the_ways_differ_on_the_hands_shown_and_as_often_as_dealt(comparison):
    for case in comparison.differences[:5]:
        (example,) = case.examples
        assert sets_like(example.first, "classic")
        assert sets_like(example.second, "foxwoods")
        assert (example.first.ev, example.second.ev) == pytest.approx(advised(example)[:2])
    hands = hp.deal("pai-gow", 400_000, seed=1)[:, :7]
    first, second = (hp.house_way_many(hands, way)[:, :2] // 4 for way in ("classic", "foxwoods"))
    assert (first != second).any(axis=1).mean() == pytest.approx(comparison.frequency, rel=0.04)


def test_results_become_frames(audit, comparison):
    assert audit.to_frame()["hands"].sum() == HANDS
    assert comparison.to_frame()["hands"].sum() == comparison.hands
    assert audit.rules[0].name in audit._repr_html_()
    assert audit.rules[0].name in str(audit)
    assert repr(audit).startswith("<WayAudit of classic: gives up 0.8")
    assert repr(comparison).startswith("<WayComparison: foxwoods gains +0.6")


def test_bad_input():
    with pytest.raises(hp.InputError, match="only Pai Gow has a house way"):
        hp.audit_house_way(game="caribbean-stud")
    with pytest.raises(hp.RulesError, match="foxwoods"):
        hp.compare_house_ways("classic", "foxwood")
    with pytest.raises(hp.InputError, match="examples must be at most 20"):
        hp.audit_house_way(examples=21)
