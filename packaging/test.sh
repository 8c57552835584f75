#!/usr/bin/env bash
# Installs what is missing, then runs the checks and the tests. Arguments go to pytest.
set -euo pipefail
# shellcheck source=packaging/install.sh
source "$(dirname "$0")/install.sh"

# The tests train a tiny model. The pin keeps pip from the newest PyTorch, which brings gigabytes of GPU libraries.
set_up dev,scispacy,train "${ABSTRACTOR_TORCH:-torch==2.13.0}"
export QT_QPA_PLATFORM=${QT_QPA_PLATFORM:-offscreen}
ruff check
ruff format --check
mypy
lint-imports
pytest --numprocesses auto --maxprocesses 4 --dist loadfile "$@"
