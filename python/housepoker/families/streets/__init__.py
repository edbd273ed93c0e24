"""Games that are written as data: cards, streets of betting, and what each wager pays."""
