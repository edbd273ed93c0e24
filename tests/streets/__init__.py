from pathlib import Path

CARIBBEAN = Path(__file__).with_name("caribbean.toml")
