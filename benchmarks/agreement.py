"""How often the 95% intervals hold the truth, and how the time of scoring grows with the number of reports."""

import random
from time import process_time

from abstractor.agreement.pairing import Entry, Pairing
from abstractor.agreement.scores import MEASURES, Score, score
from abstractor.codebook.model import Codebook, Field

CODEBOOK = Codebook(name="made-up", title="Made up", fields=tuple(Field(key=f"f{n}", label="F") for n in range(20)))
VALUES = ["", "", "", "a", "a", "b", "c"]
TRIALS = 500


def simulated(reports: int, is_clustered: bool, chance: random.Random) -> list[Score]:
    """Clustered, a fifth of the reports hold two thirds of the errors."""
    truth, given = [], []
    for report in range(reports):
        slips = (0.4 if chance.random() < 0.2 else 0.05) if is_clustered else 0.12
        right = {field.key: chance.choice(VALUES) for field in CODEBOOK.fields}
        read = {key: chance.choice(VALUES) if chance.random() < slips else value for key, value in right.items()}
        truth.append(Entry(report, "", "", right))
        given.append(Entry(report, "", "", read))
    pairing = Pairing()
    pairing.add(CODEBOOK, truth, given)
    return score(pairing.rows)


def main() -> None:
    chance, seconds = random.Random(1), []
    for reports in (2_000, 20_000):
        start = process_time()
        truth = simulated(reports, False, chance)[0].measures
        seconds.append(process_time() - start)
    print(f"Ten times the reports take {seconds[1] / seconds[0]:.1f} times as long.")
    print("Coverage:", *MEASURES)
    for is_clustered in (False, True):
        for reports in (20, 100):
            trials = [simulated(reports, is_clustered, chance) for _ in range(TRIALS)]
            for at, what in enumerate(("overall", "one field")):
                held = [
                    sum(bool(m := t[at].measures[index]) and m.low <= true.value <= m.high for t in trials) / TRIALS
                    for index, true in enumerate(truth)
                ]
                print(f"{reports} reports, clustered: {is_clustered}, {what}:", *(f"{share:.0%}" for share in held))


if __name__ == "__main__":
    main()
