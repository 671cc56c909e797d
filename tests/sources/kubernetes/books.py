"""What a scene's ledger says in physical cards, and what the readers could not make out."""

from gpuledger.sources.kubernetes.comparison import Comparison
from ledger.core.model.cards import count_cards, parts_of, physical_share


def present(scene):
    return [record.spec for record in scene.state.devices.values() if record.present]


def cards(scene):
    return count_cards(present(scene))


def charged(scene, id):
    """Cards, to three places."""
    devices, parts = scene.devices(), parts_of(list(scene.devices().values()))
    shares = scene.state.grant(id).shares
    return round(sum(physical_share(one, devices[one.device], parts[one.device]) for one in shares), 3)


def doubts(scene):
    look, cache = Comparison(scene.cluster_cache, scene.state), scene.cluster_cache
    holders = [*map(look.inventory, cache.nodes.items), *cache.pods.items.values(), *cache.claims.items.values()]
    return [doubt.detail for holder in holders for doubt in holder.doubts]
