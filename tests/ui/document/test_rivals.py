from PySide6.QtCore import Qt


def test_a_rivals_place_is_one_key_or_click_away_and_nothing_is_decided(reviewer, report_text):
    reviewer.add(report=f"{report_text}Tumour size: 24 mm\n")
    reviewer.go_to("tumour_size_mm")
    link, text = reviewer.workspace.fields.card.to_rival, reviewer.workspace.document.text

    def lit():
        return " ".join(span.of(reviewer.review.text.text) for span in text.evidence)

    own, rival = reviewer.state.value, reviewer.state.rivals[0].value
    assert link.isVisible()
    assert f"{rival} mm" in link.text()
    reviewer.press("Alt+0")
    assert (rival in lit(), own in lit()) == (True, False)
    reviewer.press("Alt+0")
    assert (rival in lit(), own in lit()) == (False, True)
    reviewer.qtbot.mouseClick(link, Qt.MouseButton.LeftButton)
    assert rival in lit()
    assert not reviewer.state.decision
    reviewer.go_to("histologic_type")
    assert not link.isVisible()
