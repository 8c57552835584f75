"""How tick boxes are written in the text."""

TICKED = "[X]"
UNTICKED = "[ ]"

TICK_SIGNS = dict.fromkeys("☒☑⊠🗹🗷", TICKED) | dict.fromkeys("☐□❏❑◻▢", UNTICKED)
BUTTON_SIGNS = dict.fromkeys("◉⦿⊙🔘", TICKED) | dict.fromkeys("○◯⚪", UNTICKED)
TICKS = frozenset("Xx×✓√*•")  # what stands between the brackets of a ticked box
