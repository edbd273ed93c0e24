"""One round of Pai Gow Poker, as a server of your own would run it."""

from housepoker.table import SeededDeck, Table, Transfer, action_from_json

table = Table("pai-gow", deck=SeededDeck(2))  # Leave the deck out for a cryptographic shuffle.
table.sit(1, "ann", balance_cents=50_000)

from_the_client = ['{"type": "bet", "amount": "25"}', '{"type": "deal"}', '{"type": "house_way"}']
for message in from_the_client:
    for event in table.apply(1, action_from_json(message)):
        if isinstance(event, Transfer):
            print(f"ledger: {event.cents} cents from {event.source} to {event.target}")
    saved = table.save()  # JSON for your database: Table.restore(saved) carries on from here.
    view = table.view(1).to_json()  # JSON for the client, with only what this seat may see.

print(*view["announcements"], sep="\n")
print("balance:", view["you"]["balance_cents"], "cents")
