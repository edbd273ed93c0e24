"""Each harness's oracle on its seeds and a few changes to them. scripts/fuzz runs the search."""

from random import Random

import pytest

from tests.fuzz import cards, histories, house_ways, rules, strategies

FILES = [rules, house_ways, strategies, histories]


@pytest.mark.parametrize("harness", [cards, *FILES], ids=lambda h: h.__name__)
def test_the_oracle_holds_on_seeds_that_are_accepted_and_refused(harness):
    assert {harness.check(seed) for seed in harness.seeds()} == {True, False}


@pytest.mark.parametrize("harness", FILES, ids=lambda h: h.__name__)
def test_the_oracle_holds_on_changed_seeds(harness):
    random, seeds = Random(1), harness.seeds()
    changed = (harness.mutate(*random.choices(seeds, k=2), random) for _ in range(40))
    assert {harness.check(data) for data in changed if data} == {True, False}
