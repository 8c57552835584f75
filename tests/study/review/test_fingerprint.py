from abstractor.study.review import analysis


def test_a_change_deep_in_the_engine_or_its_model_outdates_suggestions_and_one_in_the_window_does_not(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(analysis, "files", tmp_path.joinpath)

    def fingerprint_with(name):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
        return analysis.code_fingerprint.__wrapped__()

    (tmp_path / "abstractor").mkdir()
    names = "abstractor.resources/reader/judge.json", "abstractor/extraction/a/b/c.py", "abstractor/ui/shell/d.py"
    model, engine, window = map(fingerprint_with, names)
    assert model != engine == window
