"""Taking chance out of a test: ids, fair dice and surprises all come from the system's randomness, seeded here."""

import random
from contextlib import contextmanager
from unittest.mock import patch

NOON = 1_782_820_800

# Each length of request has its own stream, so that a new id does not shift the dice.
_SEEDED_CRYPTO = """(seed) => {
    const streams = {};
    crypto.getRandomValues = (array) => {
        const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength), size = bytes.length;
        for (let at = 0; at < size; at++) {
            streams[size] ??= Math.imul(seed * 997 + size, 0x2c1b3c6d);
            let mixed = (streams[size] = (streams[size] + 0x9e3779b9) | 0);
            mixed = Math.imul(mixed ^ (mixed >>> 16), 0x21f0aaad);
            mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
            bytes[at] = mixed ^ (mixed >>> 15);
        }
        return array;
    };
}"""


def seeded_system(seed):
    return patch("random._urandom", random.Random(seed).randbytes)


@contextmanager
def same_every_run(seed):
    """Seed the system's randomness and stop the clock."""
    with seeded_system(seed), patch("time.time", lambda: NOON):
        yield


def seeding_script(device):
    """JavaScript that seeds a page. A cookie counts the device's loads, so that no reload or tab repeats an id."""
    return f"""if (location.protocol.startsWith("http")) {{
        const loads = Number(document.cookie.match(/loads=(\\d+)/)?.[1] ?? 0) + 1;
        document.cookie = `loads=${{loads}}; path=/`;
        ({_SEEDED_CRYPTO})({device} * 1000 + loads);
    }}"""
