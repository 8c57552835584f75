"""How the text shows what a page holds and nobody can read."""

import re

OBSCURED = "[obscured]"
ILLEGIBLE = "[illegible]"
STRUCK_OUT = "[struck out]"  # an answer with no other in its place

UNREAD = re.compile("|".join(map(re.escape, (OBSCURED, ILLEGIBLE))))
