"""Pay tables for a target edge."""

from housepoker.analysis.design.result import Design, DesignedTable
from housepoker.analysis.design.run import design

__all__ = ["Design", "DesignedTable", "design"]
