"""95% intervals for shares."""

from collections.abc import Iterable
from math import inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(share: float, size: float) -> Estimate:
    spread = _Z**2 / size
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, middle - half if share > 0 else 0.0, middle + half if share < 1 else 1.0)


def clustered_share(reports: Iterable[tuple[int, int]]) -> Estimate | None:
    """From each report's hits and trials. None without any trial.

    Errors come together in a report, so Wilson's interval is given the effective sample size, which lies between
    the number of reports and that of trials. Where all are hits or none is, nothing shows how they cluster, and
    each report counts once.
    """
    counted = [(hits, trials) for hits, trials in reports if trials]
    if not counted:
        return None
    total, groups = sum(trials for _, trials in counted), len(counted)
    share = sum(hits for hits, _ in counted) / total
    least = total**2 / sum(trials**2 for _, trials in counted)  # the number of reports, if they are of one size
    if groups == 1 or share in (0, 1):
        return wilson(share, least)
    variance = groups / (groups - 1) * sum((hits - share * trials) ** 2 for hits, trials in counted) / total**2
    effective = share * (1 - share) / variance if variance else inf
    # Few reports show their clustering only roughly.
    return wilson(share, max(least, min(effective * (_Z / _student(groups - 1)) ** 2, total)))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by Fisher's series. It is within 1% from 5 degrees of freedom on."""
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
