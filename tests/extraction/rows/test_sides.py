"""A row for each side, with its own values."""


def test_a_missing_side_is_unknown_and_marked(pathology):
    row = pathology("DIAGNOSIS: Invasive ductal carcinoma.")
    assert (row["side"], row.reasons("side")) == ("unknown", "No side was found.")


def test_a_side_may_head_its_own_block_of_a_form(operative):
    block = "{} side\nIncision       {}\nBiopsy type    Core\nIndication     Primary\nProcedure      Mastectomy\n\n"
    text = block.format("Left", "Vertical") + block.format("Right", "Elliptical")
    assert [operative(text, side)["incision"] for side in ("left", "right")] == ["vertical", "elliptical"]


def test_a_side_heading_is_not_the_end_of_a_long_answer_above_it(operative):
    block = "{} BREAST\n  Resection: Lumpectomy\n  Incision: {}\n  Axillary procedure: Biopsy of two sentinel nodes\n"
    text = block.format("LEFT", "Radial") + block.format("RIGHT", "Vertical")
    assert operative(text, "right")["incision"] == "vertical"
