"""Advice, exact analysis, simulation and reports. Rust counts; this package prices the counts."""
