"""The steps of a round: betting, the bank, the deal, decisions and the showdown."""
