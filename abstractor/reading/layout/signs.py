"""How the text shows tick boxes, and print that nobody can read."""

import re

TICKED = "[X]"
UNTICKED = "[ ]"

TICK_SIGNS = dict.fromkeys("☒☑⊠🗹🗷", TICKED) | dict.fromkeys("☐□❏❑◻▢", UNTICKED)
BUTTON_SIGNS = dict.fromkeys("◉⦿⊙🔘", TICKED) | dict.fromkeys("○◯⚪", UNTICKED)
TICKS = frozenset("Xx×✓√*•")  # what stands between the brackets of a ticked box


OBSCURED = "[obscured]"
ILLEGIBLE = "[illegible]"
STRUCK_OUT = "[struck out]"  # an answer with no other in its place

UNREAD = re.compile("|".join(map(re.escape, (OBSCURED, ILLEGIBLE))))
