"""The one place that lists where today's behaviour differs from the release, and why.

Only a wrong result or misleading words may be corrected. Keep each entry as narrow as it can be,
and test the right value where that behaviour is tested.
"""

# (a regular expression, its replacement, why): applied to the released text before comparing.
REWORDED: list[tuple[str, str, str]] = []

# (a place as a failure names it, with * for any text, why): a difference there is let pass.
CORRECTED: list[tuple[str, str]] = []
