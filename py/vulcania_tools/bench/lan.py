"""A local network that reaches no other: Linux network namespaces on one bridge, with a browser in each."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from vulcania_tools.server import serving
from vulcania_tools.workspace.browsers import system_chromium

NEEDS = "Network namespaces cannot be made here. They need Linux, root, `unshare`, `nsenter` and `ip`."
SUBNET = "192.168.77"
# A bridge with no address of its own takes its lowest port's, so a new station could leave the others with a stale one.
_BRIDGE = "link add name wifi address 02:00:00:00:00:01 type bridge mcast_snooping 0"


def can_make_lan() -> bool:
    if sys.platform != "linux" or not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        return False
    return not subprocess.run(["unshare", "--net", "ip", *_BRIDGE.split()], capture_output=True, check=False).returncode


@dataclass(frozen=True)
class Namespace:
    pid: int

    @property
    def prefix(self) -> tuple[str, ...]:
        """Put before a command, this runs it inside."""
        return "nsenter", f"--net=/proc/{self.pid}/ns/net"

    def ip(self, *commands: str) -> None:
        subprocess.run([*self.prefix, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Sockets that this thread opens meanwhile belong to the namespace for good."""
        with Path("/proc/thread-self/ns/net").open() as outside, Path(f"/proc/{self.pid}/ns/net").open() as inside:
            _move_to(inside.fileno())
            try:
                yield
            finally:
                _move_to(outside.fileno())


def _move_to(namespace: int) -> None:
    if ctypes.CDLL(None, use_errno=True).setns(namespace, 0):
        raise OSError(os.strerror(ctypes.get_errno()))


@contextmanager
def _namespace() -> Iterator[Namespace]:
    """It lasts as long as the process that holds it, which ends when its input does."""
    holder = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        if not (process.stdout and process.stdout.readline()):
            raise OSError(NEEDS)
        yield Namespace(process.pid)


@dataclass(frozen=True)
class Station:
    """One device's place on the network. It has the site on its own loopback, as if installed."""

    namespace: Namespace
    router: Namespace
    port: str
    url: str

    def cut(self) -> None:
        """Lose every packet to and from it, with no warning."""
        self.router.ip(f"link set dev {self.port} nomaster")

    def mend(self) -> None:
        self.router.ip(f"link set dev {self.port} master wifi")

    def give_way(self) -> None:
        """From now on, run its browser only when no other wants the processor.

        Linux shares time among sessions first, and a browser is one, so that is lowered as well as each thread.
        """
        inside = Path(f"/proc/{self.namespace.pid}/ns/net").readlink()
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(FileNotFoundError, ProcessLookupError, PermissionError):  # it has ended, or is not ours
                if (process / "ns/net").readlink() == inside and os.getsid(int(process.name)) != os.getsid(0):
                    (process / "autogroup").write_text("19")
                    for thread in (process / "task").iterdir():
                        os.sched_setscheduler(int(thread.name), os.SCHED_IDLE, os.sched_param(0))


class Lan:
    def __init__(self, site: Path, closing: ExitStack) -> None:
        self._site, self._closing, self._stations = site, closing, 0
        self.router = closing.enter_context(_namespace())
        self.router.ip(_BRIDGE, f"address add {SUBNET}.1/24 dev wifi", "link set dev wifi up")

    def station(self, subnet: str = SUBNET) -> Station:
        self._stations += 1
        inside, port = self._closing.enter_context(_namespace()), f"port{self._stations}"
        self.router.ip(
            f"link add name {port} type veth peer name wlan0 netns {inside.pid}", f"link set dev {port} master wifi up"
        )
        inside.ip(
            "link set dev lo up",
            "link set dev wlan0 addrgenmode none",
            f"address add {subnet}.{10 + self._stations}/24 dev wlan0",
            "link set dev wlan0 up",
            f"route add default via {subnet}.1",
        )
        # Chromium drops its downloads if the network changes under it, and a new link takes a moment to come up.
        while b"state UP" not in subprocess.check_output([*inside.prefix, "ip", "link", "show", "wlan0"]):
            time.sleep(0.05)
        with inside.entered():
            server = self._closing.enter_context(serving(self._site))
        return Station(inside, self.router, port, server.url)

    def chromium(self, playwright: Playwright, station: Station, *flags: str) -> Browser:
        """Playwright talks to it through pipes, so a cut does not part them."""
        program = system_chromium() or playwright.chromium.executable_path
        command = shlex.join([*station.namespace.prefix, program])
        starter = Path(self._closing.enter_context(tempfile.TemporaryDirectory()), "chromium")
        starter.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        starter.chmod(0o700)
        return self._closing.enter_context(playwright.chromium.launch(executable_path=starter, args=flags))


@contextmanager
def local_network(site: Path) -> Iterator[Lan]:
    """A network whose devices are each served this folder. All of it is gone afterwards."""
    with ExitStack() as closing:
        yield Lan(site, closing)
