"""What a session of many rounds comes to, and the risk of ruin on the way."""
