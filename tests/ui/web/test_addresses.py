"""Which address goes into the link. The adapters are made up, and nothing is opened."""

import errno
from ipaddress import IPv4Address

import pytest
from ifaddr import IP, Adapter

from ui.web.addresses import ONLY_ADDRESS, addresses, crossed_the_network, likeliest, ranked
from ui.web.listening import complaint_about

# Each in the order that is wanted.
LINUX = [
    ("wlp3s0", "10.4.0.7/16", "lan"),
    ("enp0s31f6", "192.168.0.5/24", "lan"),
    ("eth1", "203.0.113.9/24", "other"),
    ("tun0", "10.8.0.2/24", "vpn"),
    ("tailscale0", "100.101.1.2/32", "vpn"),
    ("virbr0", "192.168.122.1/24", "virtual"),
    ("docker0", "172.17.0.1/16", "virtual"),
]
WINDOWS = [
    ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20/24", "lan"),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1/24", "lan"),  # the laptop's own hotspot
    ("Realtek PCIe GbE Family Controller", "10.0.0.4/24", "lan"),
    ("TAP-Windows Adapter V9", "10.8.0.6/24", "vpn"),
    ("Famatech Radmin VPN Ethernet Adapter", "26.1.2.3/8", "vpn"),
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24", "virtual"),
    ("Hyper-V Virtual Ethernet Adapter", "172.29.16.1/20", "virtual"),
    ("Intel(R) Ethernet Connection I219-V", "169.254.3.4/16", "other"),
]
MAC = [
    ("en0", "172.20.10.2/28", "lan"),  # a phone's hotspot
    ("office", "192.168.9.2/32", "vpn"),
    ("utun3", "10.2.0.2/24", "vpn"),
    ("bridge100", "192.168.64.1/24", "virtual"),
]


def adapter(name, address):
    ip, prefix = address.split("/")
    return Adapter(name, name, [IP(("fe80::1", 0, 1), 64, name), IP(ip, int(prefix), name)])


@pytest.mark.parametrize("machine", [LINUX, WINDOWS, MAC, []], ids=["Linux", "Windows", "Mac", "no network"])
def test_the_home_network_comes_first(machine):
    adapters = [adapter("lo", "127.0.0.1/8"), *(adapter(name, ip) for name, ip, _ in reversed(machine))]
    wanted = [(ip.partition("/")[0], name, kind) for name, ip, kind in machine]
    assert ranked(adapters) == [*wanted, ("127.0.0.1", "", "loopback")]


def test_last_times_address_is_kept_unless_a_better_kind_has_appeared():
    offered = ranked(adapter(name, ip) for name, ip, _ in LINUX)
    lasts = ("192.168.0.5", "10.8.0.2", "127.0.0.1", "192.168.7.7", "")
    assert [likeliest(offered, last) for last in lasts] == ["192.168.0.5"] + ["10.4.0.7"] * 4


def test_this_computers_adapters_can_be_listed(monkeypatch):
    monkeypatch.delenv(ONLY_ADDRESS)
    *others, last = (IPv4Address(it.host) for it in addresses())
    assert last.is_loopback and not any(ip.is_loopback for ip in others)


def test_the_gms_own_browser_is_no_sign_that_phones_get_through():
    visitors = ("192.168.1.20", "127.0.0.1", "192.168.1.31")
    assert [crossed_the_network(it, "192.168.1.20") for it in visitors] == [False, False, True]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (errno.EADDRNOTAVAIL, "192.168.1.20 is not an address of this computer"),
        (errno.EACCES, "does not let the app use port 80"),
        (10013, "does not let the app use port 80"),
        (errno.EMFILE, "Could not open 192.168.1.20:80 for phones: the cause"),
    ],
)
def test_a_failure_to_listen_is_put_in_words(code, words):
    assert words in complaint_about(OSError(code, "the cause"), "192.168.1.20", 80)
