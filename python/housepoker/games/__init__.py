"""What a round is worth: payouts, side bets, banking and the jackpot. Nothing here does I/O."""
