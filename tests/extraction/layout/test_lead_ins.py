import pytest

OPENING = "DIAGNOSIS\nLeft breast, excision:\nInvasive ductal carcinoma, 12 mm.\n"


@pytest.mark.parametrize(
    ("text", "invasion", "in_situ"),
    [
        ("Negative for:\n - lymphovascular invasion\n - DCIS", "absent", "absent"),
        ("Not identified:\n - DCIS\n - lymphovascular invasion", "absent", "absent"),
        ("Examined for:\n - lymphovascular invasion\n - DCIS", "", ""),
        ("Negative for:\n - DCIS\n - Lymphovascular invasion: present", "present", "absent"),
        ("Specimen No: 2 shows lymphovascular invasion.", "present", ""),
    ],
)
def test_a_lead_in_governs_its_items_and_no_more(pathology, text, invasion, in_situ):
    found = pathology(OPENING + text)
    assert (found["lymphovascular_invasion"], found["in_situ"]) == (invasion, in_situ)
