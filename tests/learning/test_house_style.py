from abstractor.codebook.loading import load_codebook
from abstractor.exchange.codebooks.source import codebook_of, settings_of
from abstractor.learning.applying import apply_lessons

FORM = """SURGICAL PATHOLOGY REPORT
FINAL DIAGNOSIS
Left breast, lumpectomy: invasive carcinoma with ductal carcinoma in situ.

SYNOPTIC REPORT
Invasive carcinoma:
  Tubule formation: {glandular_score}
  Nuclear pleomorphism: {nuclear_score}
  Mitotic rate: {mitotic_score}
  Clock position: {tumour_clock}
  Tumour size (mm): {tumour_size_mm}
Ductal carcinoma in situ:
  Extent (mm): {dcis_extent_mm}
Lymph nodes:
  Number of nodes with macrometastases (>2 mm): {nodes_macro}
  Number of nodes with micrometastases: {nodes_micro}
"""
KEYS = "glandular_score nuclear_score mitotic_score tumour_clock tumour_size_mm dcis_extent_mm nodes_macro nodes_micro"


def report(number):
    amounts = [1 + number % 3, 1 + number // 2 % 3, 1 + number // 3 % 3, 1 + number, 11 + 3 * number, 40 - number]
    values = dict(zip(KEYS.split(), map(str, [*amounts, number % 4, 1 + number % 2]), strict=True))
    return FORM.format(**values), values


def test_three_corrected_reports_bring_back_a_house_style(correct, suggest):
    def wrong_values(codebook):
        found = [(suggest(codebook, text), values) for text, values in map(report, range(3, 12))]
        return sum(row[key].value != value for row, values in found for key, value in values.items())

    full = load_codebook("breast-pathology")
    settings = settings_of(full)
    for field in settings["fields"]:
        field.pop("signposts", None)
        field.pop("shared_signposts", None)
    codebook = codebook_of(settings)
    assert wrong_values(full) == 0
    assert wrong_values(codebook) >= 27

    for text, values in map(report, range(3)):
        for key, value in values.items():
            line = next(line for line in FORM.splitlines() if key in line).format(**values)
            selected = "" if suggest(codebook, text)[key].value == value else line.strip()
            codebook = apply_lessons(codebook, correct(text, key, value, selected, codebook))
    assert wrong_values(codebook) == 0
