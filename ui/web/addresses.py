"""This computer's addresses, the likeliest for a phone first. No packet is sent to find out."""

import os
import re
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network
from typing import Literal, NamedTuple

import ifaddr

Kind = Literal["lan", "other", "vpn", "virtual", "loopback"]
LOOPBACK = "127.0.0.1"
ONLY_ADDRESS = "GM_ASSISTANT_PHONE_ADDRESS"

_KINDS: tuple[Kind, ...] = ("lan", "other", "vpn", "virtual", "loopback")
# Linux and macOS give short names, and Windows the driver's description.
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|ham|feth|cscotun|gpd|nordlynx|proton)"
    r"|vpn|wireguard|wintun|tunnel|tailscale|zerotier|hamachi|anyconnect|fortinet|pangp|warp|amnezia|outline"
)
_VIRTUAL = re.compile(
    r"^(br-|virbr|veth|vmnet|vnic|vboxnet|lx[cd]|incus|cni|podman|flannel|waydroid|bridge\d)"
    r"|docker|virtualbox|vmware|hyper-v|parallels|wsl|loopback|bluetooth"
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi(?! direct)|wireless|802\.11")
# Home routers hand out the first; offices and VPNs the second; containers the third.
_PRIVATE = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_CARRIER = IPv4Network("100.64.0.0/10")


class Address(NamedTuple):
    host: str
    adapter: str
    kind: Kind


def addresses() -> list[Address]:
    """Never empty: with no network, there is this computer's own."""
    if only := os.environ.get(ONLY_ADDRESS):
        return [Address(only, "", "loopback" if only == LOOPBACK else "other")]
    try:
        return ranked(ifaddr.get_adapters())
    except OSError:
        return ranked([])


def ranked(adapters: Iterable[ifaddr.Adapter]) -> list[Address]:
    found: dict[str, Address] = {}
    for adapter in adapters:
        for ip in adapter.ips:
            # An IPv6 address is a tuple, and too long to type.
            if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback:
                kind = _kind(IPv4Address(ip.ip), ip.network_prefix, adapter.nice_name.lower())
                found.setdefault(ip.ip, Address(ip.ip, adapter.nice_name, kind))
    return [*sorted(found.values(), key=_rank), Address(LOOPBACK, "", "loopback")]


def likeliest(offered: Sequence[Address], last: str) -> str:
    """Last time's, unless there is a better kind now."""
    return last if any(it.host == last and it.kind == offered[0].kind for it in offered) else offered[0].host


def crossed_the_network(visitor: str, own: str) -> bool:
    """The GM's own browser shows nothing about the firewall, unless there is no network to cross."""
    return own in ("localhost", "::1", LOOPBACK) or visitor not in (own, LOOPBACK)


def _kind(ip: IPv4Address, prefix: int, adapter: str) -> Kind:
    if _VIRTUAL.search(adapter):
        return "virtual"
    if _VPN.search(adapter) or prefix == 32 or (ip in _CARRIER and not _WIRELESS.search(adapter)):
        return "vpn"
    return "lan" if any(ip in net for net in _PRIVATE) else "other"


def _rank(address: Address) -> tuple[bool, int, bool, int]:
    ip = IPv4Address(address.host)
    net = next((index for index, net in enumerate(_PRIVATE) if ip in net), len(_PRIVATE))
    # An adapter gives itself a link-local address when it has found no network.
    return ip.is_link_local, _KINDS.index(address.kind), not _WIRELESS.search(address.adapter.lower()), net
