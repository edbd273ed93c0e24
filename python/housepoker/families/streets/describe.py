"""A game of streets in plain words."""

from collections.abc import Iterator, Mapping

from housepoker.families.streets.parts import Street
from housepoker.families.streets.rules import StreetsRules
from housepoker.families.streets.settle import line_of, reaches, rows, verb
from housepoker.families.streets.tree import levels_of
from housepoker.games.names import sentence, spoken
from housepoker.rules.description import table_section
from housepoker.rules.levels import ORDERS, SIZES, Level, read_level
from housepoker.rules.prices import Price
from housepoker.rules.sections import PayTableView, Section, amount, listed, rounding_of, section
from housepoker.rules.values import NUMBERS


def describe(rules: StreetsRules) -> Iterator[Section]:
    matched = [
        f"{_count(antes, 'ante')} on {rules.title_of(name)}"
        for name, antes in rules.opening.items()
        if name != "ante"
    ]
    go = "go" if len(matched) > 1 else "goes"
    with_it = f"With the ante {go} {listed(matched, 'and')}." if matched else None
    yield table_section(rules, "52 cards", "ante", with_it)
    yield section("A round", *_deal(rules), *(_street(rules, s) for _, s in rules.street_order))
    yield section("The hands", *_hands(rules))
    yield section("Payouts", *_payouts(rules))


def _number(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else str(number)


def _count(number: int, noun: str) -> str:
    return f"{_number(number)} {noun}{'s' * (number != 1)}"


def _least(level: Level) -> str:
    return f"{spoken(level.words)} or better"


def _deal(rules: StreetsRules) -> Iterator[str]:
    dealer = "there is no dealer's hand"
    if rules.dealer_cards:
        up = f"{_number(rules.dealer_up)} face up" if rules.dealer_up else "face down"
        dealer = f"the dealer gets {_number(rules.dealer_cards)}, {up}"
    yield f"The player gets {_count(rules.player_cards, 'card')}, and {dealer}."
    if rules.board_cards:
        yield f"The board has {_count(rules.board_cards, 'shared card')}, dealt face down."


def _antes(sizes: tuple[int, ...]) -> str:
    return f"{listed(map(_number, sizes))} ante{'s' * (sizes != (1,))}"


def _street(rules: StreetsRules, street: Street) -> str:
    moves = ["folds and loses the main wagers"] * street.fold
    if street.take_back:
        moves.append(f"takes {rules.title_of(street.take_back)} back")
    moves += ["leaves it" if street.take_back else "checks"] * street.check
    if street.bet:
        moves.append(f"bets {_antes(street.bet)} on {rules.title_of(street.wager)}")
    when = f"With {_count(street.board, 'shared card')} face up, "
    if not street.board:
        when = "Before any shared card is shown, " if rules.board_cards else ""
    said = [sentence(f"{when}the player {', or '.join(moves)}")]
    for line, sizes in street.bet_with.items():
        said.append(f"With {_least(read_level(line))}, the player may bet {_antes(sizes)}.")
    if street.ends_betting and street is not rules.street_order[-1][1]:
        said.append("A bet ends the betting.")
    return " ".join(said)


def _hands(rules: StreetsRules) -> Iterator[str]:
    size = SIZES[rules.order]
    if rules.board_cards:
        yield f"A hand is the best {_number(size)} of its own cards and the shared ones."
    elif max(rules.player_cards, rules.dealer_cards) > size:
        yield f"A hand is the best {_number(size)} of its cards."
    order = (Level(category).words for category in reversed(ORDERS[rules.order]))
    yield f"From the best down: {', '.join(order)}."
    yield f"A-{'-'.join('2345'[: size - 1])} is the lowest straight."
    if rules.wins_with:
        pushes = f", pushes with {_least(rules.pushes_with)}" if rules.pushes_with else ""
        yield f"The player wins with {_least(rules.wins_with)}{pushes}, and otherwise loses."
        return
    least = rules.qualifier
    yield f"The dealer qualifies with {_least(least)}." if least else "The dealer always qualifies."
    ties = "Equal hands tie" if rules.ties == "push" else f"The {rules.ties} wins ties"
    yield f"The higher hand wins. {ties}."


def _payouts(rules: StreetsRules) -> Iterator[str | PayTableView | None]:
    alike: dict[str, list[str]] = {}
    for name in rules.wager_order:
        alike.setdefault(_terms(rules, name), []).append(rules.title_of(name))
    for terms, titles in alike.items():
        yield f"{'Each of ' * (len(titles) > 1)}{listed(titles, 'and')} {terms}"
    if rules.ante_bonus:
        yield "A hand that does not fold also wins the ante bonus, on the ante, even if it loses."
    prices = [price for table in rules.paytables.values() for price in table.values()]
    for wager in rules.wagers.values():
        prices += (
            p
            for p in (wager.win, wager.tie, wager.loss, wager.unqualified)
            if not isinstance(p, str)
        )
    yield rounding_of(prices)
    cap = rules.max_payout_cents
    yield (
        f"One hand wins at most {amount(cap)} on these wagers together. Side bets lie outside that."
        if cap
        else "There is no cap on what a hand wins."
    )
    paid = [rules.title_of(n) for n in rules.wager_order if rules.wagers[n].paytable is True]
    yield _table(rules, listed(paid or [""], "and"), rules.paytable)
    yield _table(rules, "Ante bonus", rules.ante_bonus)
    for name in rules.wager_order:
        wager, title = rules.wagers[name], rules.title_of(name)
        if wager.paytable is not True:
            yield _table(rules, title, wager.paytable)
        yield _table(rules, f"{title}, whatever the result", wager.bonus)


def _terms(rules: StreetsRules, name: str) -> str:
    wager, win = rules.wagers[name], f"{verb(rules.wagers[name].win)} on a win"
    if table := rules.paytable_of(name):
        winning = (level for level in levels_of(rules) if reaches(rules, level, rules.wins_with))
        complete = all(line_of(rules, table, level) for level in winning)
        win = "pays by its table on a win"
        win += "" if complete else f" (with any other hand it {verb(wager.win)})"
    can_tie = rules.ties == "push" if rules.dealer_cards else rules.pushes_with
    parts = [win, *[f"{verb(wager.tie)} on a tie"] * bool(can_tie), f"{verb(wager.loss)} on a loss"]
    said = f"{listed(parts, 'and')}."
    if wager.bonus:
        said = f"pays its table's hands whatever the result, unless folded. Otherwise it {said}"
    if rules.qualifier:
        does = wager.unqualified
        then = verb(does) if not isinstance(does, str) else "is paid as a win"
        said += (
            " The dealer need not qualify."
            if does == "compare"
            else f" If the dealer does not qualify, it {then}."
        )
    return said


def _table(rules: StreetsRules, title: str, table: Mapping[str, Price]) -> PayTableView:
    return PayTableView(title, ("Hand", "Pays"), tuple(row[1:] for row in rows(rules, table)))


DESCRIBE = describe
