"""`pyengine nets [list | fetch NET... | verify [NET...]]`"""

import argparse

from pyengine.model.catalogue import CATALOGUE, KnownNet, known_net
from pyengine.model.downloads import cache_folder, damage, find_network, local_copies


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    parser.set_defaults(action=_list, nets=[])
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    actions.add_parser("list", help="show the catalogue, and what is on this machine (the default)")
    fetch = actions.add_parser("fetch", help="fetch networks into the cache, and print their paths")
    fetch.add_argument("nets", nargs="+", type=_known, metavar="NET")
    fetch.set_defaults(action=_fetch)
    verify = actions.add_parser("verify", help="check the copies on this machine (by default, of every network)")
    verify.add_argument("nets", nargs="*", type=_known, metavar="NET")
    verify.set_defaults(action=_verify)


def run(args: argparse.Namespace) -> int:
    """List, fetch or verify the catalogue's networks."""
    return 0 if args.action(args.nets) else 1


def _known(name: str) -> KnownNet:
    if net := known_net(name):
        return net
    raise argparse.ArgumentTypeError(f"{name!r} is not in the catalogue ({', '.join(CATALOGUE)})")


def _list(_: list[KnownNet]) -> bool:
    print(f"{'Name':9}{'Size':>9}  {'Here':6}Description")
    for net in CATALOGUE.values():
        copies = local_copies(net)
        size = copies[0].stat().st_size if copies else net.size
        megabytes = "?" if size is None else f"{size / 1e6:.1f} MB"
        print(f"{net.name:9}{megabytes:>9}  {'yes' if copies else 'no':6}{net.description}")
    print(f"\nCache: {cache_folder()}")
    return True


def _fetch(nets: list[KnownNet]) -> bool:
    for net in nets:
        print(find_network(net.name), flush=True)
    return True


def _verify(asked: list[KnownNet]) -> bool:
    sound = True
    for net in asked or CATALOGUE.values():
        copies = local_copies(net)
        if not copies:
            print(f"{net.name}: not on this machine")
            sound &= not asked
        for path in copies:
            fault = damage(net, path)
            print(f"{net.name}: {path} is {f'damaged: {fault}' if fault else 'intact: SHA-256 matches'}")
            sound &= fault is None
    return sound
