"""The capacity report by brute force: every card is looked at afresh between any two moments of the log's JSON."""

from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction
from itertools import pairwise

from tests.support.books import Books, part_of, physical, when
from tests.support.recount import Recount

CAUSES = ("missing", "unhealthy", "cordoned", "quarantined", "unsplit")


def inventories(log):
    """After each command: its time, and each declared device with its part and whatever keeps grants off it."""
    recount, quarantined, known = Recount(), set(), set()
    for event in log:
        recount.read(log[: event["seq"]])
        if not event["last"]:
            continue
        devices, found = recount.devices, {}
        awaiting = {one["node"] for one in devices.values() if not one["present"]}
        quarantined = {id for id in devices.keys() - (known - quarantined) if devices[id]["node"] in awaiting}
        known = set(devices)
        for node in recount.nodes.values():
            for one in node["devices"]:
                sick = not all(devices[id]["healthy"] for id in (one["id"], one["parent"]) if id)
                flags = node["missing"], sick, node["cordoned"], one["id"] in quarantined
                causes = [cause for cause, raised in zip(CAUSES, flags, strict=False) if raised]
                found[node["id"], one["id"]] = one | {"part": part_of(one, node["devices"]), "causes": causes}
        yield when(event["time"]), found


def _pieces(devices):
    """By node and card: the id, model, part and term of each instance and of the rest, or else of the whole."""
    cards = {}
    for (node, id), card in devices.items():
        if not card["parent"]:
            instances = [one for one in devices.values() if one["parent"] == id] or [card]
            pieces = [(one["id"], one["model"], one["part"], [*one["causes"], "idle"][0]) for one in instances]
            rest = card["part"] - sum(piece[2] for piece in pieces)
            cards[node, id] = [*pieces, (None, card["model"], rest, [*card["causes"], "unsplit"][0])]
    return cards


def _card(pieces, shares):
    """Cards by model and term."""
    terms, whole = Counter(), sum(piece[2] for piece in pieces)
    held, known = (sum(one["size"] for one in shares if not (only_known and one["assumed"])) for only_known in (0, 1))
    beyond = max(0, known - (whole or 1))
    misplaced = max(0, held - whole) - beyond if pieces else 0
    for one in (one for one in shares if one["size"]):
        over = one["size"] * (misplaced / (held - known) if one["assumed"] else beyond / known)
        own = {"held": one["size"], "overlap": over, "undeclared": 0 if pieces else one["size"] - over}
        own |= {"assumed": one["size"], "misplaced": over} if one["assumed"] else {}
        terms.update({(one["model"], term): amount for term, amount in own.items()})
    rooms = [max(0, part - sum(one["size"] for one in shares if one["device"] == id)) for id, _, part, _ in pieces]
    for (_, model, _, term), room in zip(pieces, rooms, strict=True):
        terms[model, term] += room and max(0, whole - held) * room / sum(rooms)
    if pieces and len({piece[1] for piece in pieces if piece[2]} | {one["model"] for one in shares}) > 1:
        # What is held of a card of several models leaves its pieces' models for those of the grants.
        for model, term in list(terms):
            terms[model, "shifted"] += terms[model, term] * {"overlap": -1, "assumed": 0, "misplaced": 0}.get(term, 1)
        for _, model, part, _ in pieces:
            terms[model, "shifted"] -= part
    return terms


def _moment(cards, attempts):
    """By node: cards by model and term."""
    on, nodes = defaultdict(list), defaultdict(Counter)
    for attempt in attempts:
        for share in attempt["shares"]:
            node, id = attempt["node"], share["device"]
            homes = [key for key, pieces in cards.items() if key[0] == node and id in [piece[0] for piece in pieces]]
            card = homes[0] if homes else (node, share["parent"] or id)
            on[card].append(share | {"size": physical(share), "assumed": attempt["assumed"]})
    for card in {*cards, *on}:
        nodes[card[0]].update(_card(cards.get(card, []), on[card]))
    for terms in nodes.values():
        for model in {model for model, _ in terms}:
            for room in ("idle", "quarantined", "cordoned", "unhealthy", "missing"):
                moved = min(terms[model, "misplaced"], terms[model, room])
                terms.subtract({(model, term): moved for term in ("misplaced", "overlap", room)})
                terms[model, "moved"] += moved
    return nodes


def _rate(log, model, time):
    rates = [event["data"] for event in log if event["type"] == "rates.set"]
    begun = {since: one["per_gpu_hour"] for one in rates if (since := when(one["effective_from"])) <= time}
    prices = begun[max(begun)] if begun else {}
    return prices.get(model, prices.get("*"))


def capacity(log, cuts):
    """From the first cut to the last: each stretch's start, node and model, with its seconds by term.

    `declared` is summed from the inventory alone: each device's part, less that of its instances.
    """
    attempts, states = Books(log).attempts, list(inventories(log))
    times = {*cuts, *(time for time, _ in states), *(one[end] for one in attempts for end in ("start", "end"))}
    times |= {when(event["data"]["effective_from"]) for event in log if "effective_from" in event["data"]}
    for start, end in pairwise(sorted(time for time in times if min(cuts) <= time <= max(cuts))):
        seconds = Fraction((end - start) // timedelta(microseconds=1), 1_000_000)
        devices = next((devices for time, devices in reversed(states) if time <= start), {})
        there = [one for one in attempts if one["start"] <= start < one["end"]]
        for node, terms in _moment(_pieces(devices), there).items():
            for one in (one for key, one in devices.items() if key[0] == node):
                part = float(one["part"] * seconds)
                yield start, node, one["model"], {"declared": part}
                if one["parent"]:
                    yield start, node, devices[node, one["parent"]]["model"], {"declared": -part}
            for model in {model for model, _ in terms}:
                sums = {term: float(amount * seconds) for (its, term), amount in terms.items() if its == model}
                rate, idle = _rate(log, model, start), sums.get("idle", 0)
                sums |= {"cost": idle * float(rate) / 3600} if rate else {"unpriced_idle": idle}
                yield start, node, model, sums
