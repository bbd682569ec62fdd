"""A made-up PDF that is laid out as the rulebook is, for the tests and the benchmark. Its words are our own."""

import io
import random
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842
COLUMNS = (45, 315)
FILLER = "The Narrator of Vulcania counts each cubitus of this made-up page."
Colour = tuple[int, int, int]
Shades = Sequence[Colour]
"""White, green, yellow and red."""
BRIGHT: Shades = ((255, 255, 255), (70, 170, 80), (245, 215, 50), (210, 45, 35))


class PrintedBar(NamedTuple):
    """A bar under its `lines` of heading. A damage of 0 is printed in blue, which no bar has."""

    lines: Sequence[str]
    damage: Sequence[int]
    shades: Shades = BRIGHT
    drawn_as: Literal["vectors", "picture"] = "vectors"
    cell: float = 19
    backwards: bool = False


class Leaf(NamedTuple):
    """What is on a printed page, column by column."""

    left: Sequence[str | PrintedBar] = ()
    right: Sequence[str | PrintedBar] = ()
    paper: Colour = (255, 255, 255)


def made_up_book(
    leaves: Mapping[int, Leaf], *, pages: int = 440, offset: int = 2, scan: bool = False, bytes_a_page: int = 0
) -> bytes:
    """Write a book with these printed pages among plain ones. `bytes_a_page` gives each a picture of that size."""
    rl_config.useA85 = 0
    file, chance = io.BytesIO(), random.Random(1)
    pdf = Canvas(file, pagesize=(WIDTH, HEIGHT))
    for number in range(1 - offset, pages + 1 - offset):
        leaf = leaves.get(number, Leaf([FILLER] * 3))
        if number in leaves:
            pdf.drawImage(ImageReader(_grained(leaf.paper, chance)), 0, 0, WIDTH, HEIGHT)
        if side := int((bytes_a_page / 3) ** 0.5):
            noise = Image.frombytes("RGB", (side, side), chance.randbytes(3 * side * side))
            pdf.drawImage(ImageReader(noise), COLUMNS[1], 60, 230, 230)
        if not scan:
            pdf.setFont("Times-Roman", 9)
            pdf.drawString(WIDTH / 2, 24, str(number) if number > 0 else "")
        for x, column in zip(COLUMNS, (leaf.left, leaf.right), strict=True):
            y = HEIGHT - 100.0
            for part in column:
                for line in [part] if isinstance(part, str) else part.lines:
                    pdf.drawString(x, y := y - 14, "" if scan else line)
                if isinstance(part, PrintedBar):
                    _draw_bar(pdf, part, x, y := y - 24, numerals=not scan)
                    y -= 12
        pdf.showPage()
    pdf.save()
    return file.getvalue()


def _grained(paper: Colour, chance: random.Random) -> Image.Image:
    grain = Image.frombytes("L", (150, 210), chance.randbytes(150 * 210)).convert("RGB")
    return Image.blend(Image.new("RGB", grain.size, paper), grain, 0.06)


def _draw_bar(pdf: Canvas, bar: PrintedBar, x: float, y: float, *, numerals: bool) -> None:
    faces = [*enumerate(bar.damage, 1)][:: -1 if bar.backwards else 1]
    colours = [bar.shades[damage - 1] if damage else (60, 90, 200) for _, damage in faces]
    if bar.drawn_as == "picture":
        strip = Image.frombytes("RGB", (12, 1), bytes(part for colour in colours for part in colour))
        pdf.drawImage(ImageReader(strip.resize((360, 24), Image.Resampling.NEAREST)), x, y, 12 * bar.cell, 15)
    for place, colour in enumerate(colours):
        pdf.setFillColorRGB(*(part / 255 for part in colour))
        pdf.rect(x + place * bar.cell, y, bar.cell, 15, stroke=1, fill=bar.drawn_as == "vectors")
    pdf.setFillColorRGB(0, 0, 0)
    for place, (face, _) in enumerate(faces if numerals else ()):
        pdf.drawCentredString(x + (place + 0.5) * bar.cell, y + 4.5, str(face))
