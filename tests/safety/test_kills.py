import re
import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "killing.py"


def test_nothing_is_lost_or_left_behind_by_a_kill():
    """The benchmark makes the checks, and fails at the first that does not hold."""
    result = subprocess.run([sys.executable, BENCHMARK, "--kills", "2", "--seed", "8"], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    killed = re.findall(r"^(\w+):.* kills 2\b", result.stdout, re.MULTILINE)
    assert killed == ["import", "review", "merge", "export", "upgrade", "erase", "passphrase"]
