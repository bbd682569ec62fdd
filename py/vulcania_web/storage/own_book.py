"""What this device knows of the user's own PDF. The file itself is in IndexedDB, and neither ever leaves the device."""

from dataclasses import dataclass
from typing import Annotated

from vulcania.core.bounds import Between
from vulcania.core.stored import Large, Stored


@dataclass(frozen=True, kw_only=True)
class OwnBook(Stored):
    """With no `pages` there is no book."""

    id: str = "book"
    file_name: str = ""
    size: Large = 0
    pages: int = 0
    offset: Annotated[int, Between(-999, 999)] = 0
    """How far a page's place in the PDF is beyond its printed number."""
    offset_known: bool = False
    has_text: bool = False
    added: Large = 0

    def has(self, printed: int) -> bool:
        return 1 <= printed + self.offset <= self.pages
