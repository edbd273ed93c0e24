"""Cases that CI runs, and the everyday run leaves out."""

import pytest


def slow(*values, id=None):
    return pytest.param(*values, marks=pytest.mark.slow, id=id)


def slow_but(cases, *everyday):
    """The cases of one parameter, all slow but for those named."""
    assert all(case in cases for case in everyday)
    return [case if case in everyday else slow(case) for case in cases]
