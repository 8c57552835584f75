"""`train`: a keyword model from a study's reviewed reports."""

import argparse
from pathlib import Path

from abstractor.commands import Subparsers
from abstractor.commands.common import opened_study, watching


def add_commands(commands: Subparsers) -> None:
    train = commands.add_parser("train", help="train a keyword model on a study's reviewed keywords")
    train.add_argument("study", type=Path, metavar="STUDY")
    what = train.add_mutually_exclusive_group()
    what.add_argument(
        "--model",
        metavar="NAME|FOLDER",
        help="the BERT to start from; a name is downloaded (default: distilbert/distilbert-base-uncased)",
    )
    what.add_argument("--apply", action="store_true", help="do not train: let the study's model read new reports")
    what.add_argument("--remove", action="store_true", help="do not train: take the model out of the study")
    train.add_argument("--codebook", default="", metavar="NAME", help="needed where several have keywords")
    train.add_argument("--epochs", type=_positive, default=0, help="rounds through the reports (default: 3 to 20)")
    train.set_defaults(run=_train)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def _train(arguments: argparse.Namespace) -> int:
    from abstractor.learning.base_models import DEFAULT_MODEL, NEEDS_PYTORCH, ModelError, has_pytorch
    from abstractor.study.training.keyword_tagging import Tagging
    from abstractor.study.training.keyword_training import account_of, keyword_codebook, remove_model, train

    if not (arguments.remove or has_pytorch()):
        raise ModelError(NEEDS_PYTORCH)
    with opened_study(arguments.study) as study:
        codebook, tagging = keyword_codebook(study, arguments.codebook), Tagging(study)
        if arguments.remove:
            remove_model(study, codebook.name)
            print("The study has no keyword model now.")
            return 0
        if arguments.apply and codebook.name not in tagging.models():
            raise ModelError("The study has no keyword model. Train one first.")
        if not arguments.apply:
            base = arguments.model or DEFAULT_MODEL
            with watching("Training") as watcher:
                outcome = train(study, codebook, Path(base) if Path(base).exists() else base, watcher, arguments.epochs)
            if outcome:
                print(f"Trained on {outcome.specimens:,} specimens of {outcome.reports:,} reports.")
                print(f"Exactly right, of {outcome.unseen_specimens:,} specimens in {outcome.unseen_reports:,} others:")
                for score in outcome.scores:
                    print(f"  {score.label:12}rules {score.rules:5,}   model {score.model:5,}")
                print(account_of(outcome))
        if waiting := tagging.waiting():
            with watching("Suggesting") as watcher:
                print(f"The model has read {tagging.read(waiting, watcher):,} reports.")
    return 0
