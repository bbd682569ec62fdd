"""Opening a page of a 200 MB book after a fresh start, and how much of the file that reads."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from vulcania_tools.bench.devices import STOCK, Bench
from vulcania_tools.bench.made_up_book import made_up_book
from vulcania_tools.bench.results import Figure

OPEN_A_PAGE = """number => new Promise(done => {
    let read = 0;
    const { arrayBuffer } = Blob.prototype, began = performance.now();
    Blob.prototype.arrayBuffer = function () { read += this.size; return arrayBuffer.call(this); };
    new MutationObserver(() => document.querySelector(".book-sheet") && done([performance.now() - began, read]))
        .observe(document.body, { childList: true, subtree: true });
    location.hash = `#/book/${number}`;
})"""


def measure(bench: Bench) -> Iterator[Figure]:
    stock, opened = [], []
    with TemporaryDirectory() as folder, bench.device() as device:
        size = (file := Path(folder, "book.pdf")).write_bytes(made_up_book({}, bytes_a_page=200_000_000 // 440))
        device.open("#/book").set_input_files("input[type=file]", file)
        device.page.wait_for_selector(".book-sheet")
        device.page.wait_for_selector("html[data-offline=ready]", state="attached")
        device.visit(STOCK)
        for run in range(bench.runs):
            stock.append(device.visit(STOCK).ready)
            opened.append(device.open("#/dice").evaluate(OPEN_A_PAGE, 60 + 61 * (run % 5)))
    times, read = zip(*opened, strict=True)
    yield Figure("A page of a 200 MB book / stock start", median(times), median(stock), 1)
    yield Figure("Read from the file for it / its size", max(read) / 1e6, size / 1e6, 0.25, unit="MB")
