"""`doctor`."""

from argparse import Namespace

from abstractor.commands import Subparsers


def add_commands(commands: Subparsers) -> None:
    commands.add_parser("doctor", help="report the engines and models, and what is missing").set_defaults(run=_doctor)


def _doctor(options: Namespace) -> int:
    from abstractor.checkup import State, check_installation, describe_finding, describe_program, verdict

    print(describe_program(), end="\n\n", flush=True)
    findings = []
    for part, finding in check_installation():
        print(describe_finding(part, finding), flush=True)
        findings.append(finding)
    print(f"\n{verdict(findings)}")
    return int(any(finding.state is State.BROKEN for finding in findings))
