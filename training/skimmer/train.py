"""Makes resources/skimmer.npz: the weights with which the recogniser gives each line its first, quick reading.

usage: python training/skimmer/train.py FONT_FOLDER OUTPUT.npz

The published recogniser's mixers are thinned, and it is trained to read made-up strips from a third of their usual
rows. It needs the `train` extra, and the fonts that docs/reading.md names.
"""

import random
import sys
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from network import Recogniser
from strips import find_fonts, make_strip
from torch import Tensor

from abstractor.reading.ocr.engines.graph import Graph
from abstractor.reading.ocr.engines.networks import model_path
from abstractor.reading.ocr.engines.recognition import skimmed
from abstractor.reading.ocr.engines.slimming import trim_recogniser

_SHARE_KEPT = 0.42
_STEPS = 5000
_STRIPS = 16
_RATE = 0.004  # of each layer's usual weight, since those differ a hundredfold


def make_batch(fonts: Sequence[Path], count: int, chance: random.Random) -> tuple[Tensor, list[str]]:
    letters = chance.choice((3, 9, 20, 20, 20, 42))
    width = round((letters + 2) * chance.choice((12, 14, 17)) / 8) * 8
    strips, texts = zip(*(make_strip(fonts, letters, chance) for _ in range(count * 22 // (letters + 2))), strict=True)
    pixels = torch.tensor(np.stack([skimmed(strip, width) for strip in strips]))[:, None]
    return (pixels / 127.5 - 1).to(memory_format=torch.channels_last), list(texts)


def train(fonts: Sequence[Path], output: Path) -> None:
    chance, graph = random.Random(0), Graph(model_path("rec"))
    codes = {character: code for code, character in enumerate(trim_recogniser(graph))}
    network = Recogniser(graph)
    network.thin(make_batch(fonts, 200, chance)[0], _SHARE_KEPT)
    weights = network.trainable()
    rates = [_RATE * float(weight.square().mean().sqrt()) for weight in weights.values()]
    optimiser = torch.optim.Adam(
        [{"params": weight.requires_grad_()} for weight in weights.values()], betas=(0.9, 0.98)
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, _STEPS, pct_start=0.02, anneal_strategy="linear", cycle_momentum=False
    )
    losses = []
    for step in range(1, _STEPS + 1):
        strips, texts = make_batch(fonts, _STRIPS, chance)
        with torch.autocast("cpu", torch.bfloat16):
            scores = network(strips).transpose(0, 1)
        wanted, lengths = torch.tensor([codes[character] for character in "".join(texts)]), list(map(len, texts))
        loss = torch.nn.functional.ctc_loss(
            scores.float().log_softmax(-1), wanted, [len(scores)] * len(texts), lengths, zero_infinity=True
        )
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 200 == 0:
            print(f"Step {step} of {_STEPS}: loss {np.mean(losses[-200:]):.4f}", flush=True)
            np.savez_compressed(output, **{name: weight.detach().half().numpy() for name, weight in weights.items()})


if __name__ == "__main__":
    cv2.setNumThreads(1)
    train(find_fonts(Path(sys.argv[1])), Path(sys.argv[2])) if len(sys.argv) == 3 else sys.exit(__doc__)
