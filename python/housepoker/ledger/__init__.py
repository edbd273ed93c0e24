"""The casino's database: its schema, its transactions, and the double-entry ledger.

This package is private to the server. What stays compatible is the database itself.
"""
