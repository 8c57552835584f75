"""Training, in steps that depend only on the seed and their number, so that it can stop and go on."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from abstractor.extraction.reader.inputs import EDGE, WORD, WordList, framed
from abstractor.extraction.reader.outputs import EXAMINED, Question
from training.reader.examples import Example, contests
from training.reader.network import GUESSED_WORDS, Network
from training.reader.variation import varied

_BATCH = 3000  # tokens
_ROUNDED = 512  # few shapes, since each is compiled
_WARM_UP = 60
_SAVE_EVERY = 200
_ELSEWHERE = 0.3
_TINY = 1e-12


@dataclass(frozen=True)
class Course:
    seed: int
    steps: int
    rate: float
    checkpoint: Path


def train(
    network: Network,
    examples: Sequence[Example],
    weights: NDArray[np.float64],
    questions: Mapping[str, Sequence[Question]],
    words: WordList,
    course: Course,
) -> None:
    named = dict(network.named_parameters())
    matrices = [n for n, p in named.items() if p.ndim == 2 and n.startswith("encoder") and p.shape[1] >= 64]
    optimisers = [
        torch.optim.Muon([named[n] for n in matrices], weight_decay=0.1, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([p for n, p in named.items() if n not in matrices], weight_decay=0.02, fused=True),
    ]
    done = 0
    if course.checkpoint.exists():
        done, *states = torch.load(course.checkpoint)
        for holder, state in zip([network, *optimisers], states, strict=True):
            holder.load_state_dict(state)
    groups = {name: contests(own) for name, own in questions.items()}
    network.train()
    losses = []
    for step in range(done + 1, course.steps + 1):
        chance = np.random.default_rng([course.seed, step])
        torch.manual_seed(chance.integers(2**32))
        loss = _batch_loss(network, examples, weights / weights.sum(), groups, words, chance)
        network.zero_grad()
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        share = min(step / _WARM_UP, 1, 0.02 + 2 * (1 - step / course.steps))
        for optimiser, factor in zip(optimisers, (1, 0.6), strict=True):
            optimiser.param_groups[0]["lr"] = course.rate * share * factor
            optimiser.step()
        losses.append(loss.detach().numpy())
        if step % _SAVE_EVERY == 0 or step in (course.steps, 20):
            unfinished = course.checkpoint.with_suffix(".part")
            torch.save([step, *(holder.state_dict() for holder in [network, *optimisers])], unfinished)
            unfinished.replace(course.checkpoint)
            fields, nodes, hidden = np.mean(losses, axis=0)
            print(
                f"step {step}: fields {fields:.2f}, nodes {nodes:.2f}, words {hidden:.2f}; {time.process_time():.0f} s",
                flush=True,
            )
            losses = []
    network.eval()


def _batch_loss(
    network: Network,
    examples: Sequence[Example],
    shares: NDArray[np.float64],
    groups: Mapping[str, NDArray[np.int64]],
    words: WordList,
    chance: np.random.Generator,
) -> Tensor:
    drawn, frames, size = [], [], 0
    while size < _BATCH:
        example = examples[chance.choice(len(examples), p=shares)]
        codes, source, hidden = varied(example, words, chance)
        drawn.append((example, size + 1, source, hidden))
        frames.append(framed(codes))
        size += len(frames[-1])
    filling = np.zeros((-size % _ROUNDED, frames[0].shape[1]), dtype=np.int64)
    filling[:, WORD] = EDGE
    with torch.autocast("cpu", torch.bfloat16):
        features = network.encoder(torch.from_numpy(np.concatenate([*frames, filling])))
    fields = nodes = torch.zeros(())
    pieces = features.split([*map(len, frames), len(filling)])
    for (example, _, source, _), piece in zip(drawn, pieces, strict=False):
        own = piece[torch.from_numpy(1 + np.flatnonzero(source >= 0))]
        tokens, codebook = source[source >= 0], example.report.codebook
        odds = functional.linear(own, *network.last_layer(codebook)).clamp(-30, 30).exp()
        fields = fields + _field_loss(odds, example, tokens, groups[codebook])
        if example.mentions is not None:
            nodes = nodes + _node_loss(network.tags(own).clamp(-30, 30).exp(), example, tokens)
    places = np.concatenate([start + np.arange(len(hidden)) for _, start, _, hidden in drawn])
    hidden = np.concatenate([hidden for *_, hidden in drawn])
    asked = (hidden > EDGE) & (hidden < GUESSED_WORDS)
    guesses = functional.cross_entropy(network.guess(features[places[asked]]), torch.from_numpy(hidden[asked]))
    return torch.stack([fields / 4, nodes / 4, guesses])


def _field_loss(odds: Tensor, example: Example, tokens: NDArray[np.int64], contest: NDArray[np.int64]) -> Tensor:
    """The right value on its evidence, against every wrong one and "empty".

    Elsewhere the right value is only discouraged, since the labels do not list every place that states it.
    """
    legal, index = example.legal[tokens], torch.from_numpy(contest)
    total = torch.zeros(())
    for target in example.targets:
        allowed, right = legal & target.own[tokens, None], target.right[tokens]
        shown = allowed & right & target.evidence[tokens][:, contest]
        reachable = np.bincount(contest, shown.any(axis=0)) > 0
        # A value without evidence may have gone with any line that was left out.
        placed = ~target.evidence.all(axis=0) | (len(tokens) > 0.75 * len(example.legal))
        scored = target.scored & (~target.filled | (reachable & placed))
        good, bad = (
            torch.zeros(len(scored)).index_add(0, index, (odds * torch.from_numpy(mask.astype(np.float32))).sum(0))
            for mask in (shown, (allowed & ~shown) * np.where(right, np.float32(_ELSEWHERE), np.float32(1)))
        )
        filled = torch.from_numpy(target.filled)
        loss = torch.log(1 + good + bad) - torch.log(torch.where(filled, good + _TINY, 1))
        total = total + loss[torch.from_numpy(scored)].sum()
    return total


def _node_loss(odds: Tensor, example: Example, tokens: NDArray[np.int64]) -> Tensor:
    """Each count is tagged on exactly one token of its line, whichever the network prefers, and nothing else is."""
    place = np.full(len(example.legal), -1)
    place[tokens] = np.arange(len(tokens))
    legal = np.ones(odds.shape, dtype=np.float32)
    legal[:, [0, EXAMINED.index("sentinel number"), len(EXAMINED)]] = example.is_number[tokens, None]
    odds = odds * torch.from_numpy(legal)
    loss = torch.log1p(odds[:, : len(EXAMINED)].sum(1)).sum() + torch.log1p(odds[:, len(EXAMINED) :].sum(1)).sum()
    taken = set()
    for own, tags in example.mentions or ():
        kept = place[own] >= 0
        if not kept.any() or (own[0], tags[0]) in taken:
            return torch.zeros(())
        taken.add((own[0], tags[0]))
        loss = loss - torch.log(odds[place[own[kept]], tags[kept]].sum() + _TINY)
    return loss
