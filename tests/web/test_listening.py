"""The interfaces here are made up, and nothing connects to them."""

from socket import AF_INET, AF_INET6
from types import SimpleNamespace

import pytest

from sixsides.cli.commands.serve import invitation
from sixsides.errors import SixsidesError
from sixsides.web.listening import listen

INTERFACES = {
    "lo": ["127.0.0.1", "::1"],
    "docker0": ["198.51.100.1"],
    "unplugged": ["203.0.113.5"],
    "wlan0": ["192.0.2.7", "fe80::1%wlan0", "2001:db8::7"],
}
OPEN = "On phones and computers in the same network, open "


@pytest.mark.parametrize(
    ("host", "up", "said"),
    [
        ("0.0.0.0", "lo docker0 wlan0", OPEN + "http://192.0.2.7:1/\n  or http://198.51.100.1:1/"),
        ("::", "lo wlan0", OPEN + "http://[2001:db8::7]:1/"),
        ("192.0.2.7", "lo docker0 wlan0", OPEN + "http://192.0.2.7:1/"),
        ("0.0.0.0", "lo", "This machine is on no network, so no other device can join yet."),
    ],
)
def test_the_address_for_phones(monkeypatch, host, up, said):
    addresses = {
        name: [SimpleNamespace(family=AF_INET6 if ":" in ip else AF_INET, address=ip) for ip in ips]
        for name, ips in INTERFACES.items()
    }
    stats = {name: SimpleNamespace(isup=name in up.split()) for name in INTERFACES}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)
    assert invitation(host, 1) == said


def test_a_host_that_cannot_be_spelt_is_named_as_the_cause():
    with pytest.raises(SixsidesError, match="not an address or a host name"):
        listen("é" * 100, 0)
