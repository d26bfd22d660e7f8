"""Train a network on what examples.py drew, and write its weights. It needs PyTorch.

python tuning/pictures/train.py namer FOLDER --epochs 9
python tuning/pictures/train.py finder FOLDER --epochs 6
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, relu

from minesat.formats.pictures import networks
from minesat.formats.pictures.lattice import SIDE
from minesat.formats.pictures.networks import CONVOLUTIONS, KINDS, OBSCURED, OUTSIDE, RELATIONS

WIDTHS = {"namer": (32, 48, 64, 64, 128), "finder": (16, 32, 32, 48, 64)}
FIELDS = {
    "namer": ("tiles", "kinds", "cut_off", "places"),
    "finder": ("patches", "on_board", "phases"),
}
SCENES_A_STEP, HELD_OUT = 8, 400
SETTING = networks.setting_of(np.zeros((1, 2), int), np.zeros((1, 3))).shape[1]


class Network(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        *widths, features = WIDTHS[name]
        shapes = zip((4, *widths), widths, CONVOLUTIONS, strict=False)
        self.convolutions = nn.ModuleList(
            nn.Conv2d(a, b, *how, 1, bias=False) for a, b, how in shapes
        )
        self.norms = nn.ModuleList(map(nn.BatchNorm2d, widths))
        self.dense = nn.ModuleDict(
            {
                "features": nn.Linear(16 * widths[-1] + 3, features),
                "answer": nn.Linear(features, len(KINDS) if name == "namer" else 6),
            }
        )
        if name == "namer":
            self.dense["comparison"] = nn.Linear(3 * features + SETTING, 128)
            self.dense["relation"] = nn.Linear(128, len(RELATIONS))

    def forward(self, cuttings: np.ndarray) -> tuple[Tensor, np.ndarray]:
        flat = cuttings.reshape(-1, SIDE, SIDE, 4)
        grounds = networks.grounds_of(flat)
        values = torch.from_numpy(networks.contrasts_of(flat, grounds)).permute(0, 3, 1, 2)
        with torch.autocast("cpu", torch.bfloat16):
            for convolution, norm in zip(self.convolutions, self.norms, strict=True):
                values = relu(norm(convolution(values)), inplace=True)
        summary = [
            values.permute(0, 2, 3, 1).flatten(1).float(),
            torch.from_numpy(grounds / 128 - 1),
        ]
        return relu(self.dense["features"](torch.hstack(summary))), grounds

    @torch.no_grad()
    def stored(self) -> dict[str, np.ndarray]:
        """As networks.py takes them, with each normalisation folded into its convolution."""
        weights = {}
        for number, (layer, norm) in enumerate(zip(self.convolutions, self.norms, strict=True)):
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            weights[f"convolution{number}"] = layer.weight.permute(2, 3, 1, 0).flatten(0, 2) * scale
            weights[f"convolution{number}_bias"] = norm.bias - norm.running_mean * scale
        for name, layer in self.dense.items():
            weights[name], weights[f"{name}_bias"] = layer.weight.T, layer.bias
        return {name: value.detach().half().numpy() for name, value in weights.items()}


def finder_losses(
    network: Network, patches: np.ndarray, on_board: np.ndarray, phases: np.ndarray
) -> list[Tensor]:
    outputs = network.dense["answer"](network(patches)[0])
    wanted = torch.from_numpy(on_board.ravel())
    angles = torch.from_numpy(2 * np.pi * phases.reshape(-1, 2)).float()
    misses = outputs[:, 2:] - torch.hstack([angles.cos(), angles.sin()])
    return [cross_entropy(outputs[:, :2], wanted.long()), misses[wanted].square().sum(1).mean()]


def namer_losses(
    network: Network, tiles: np.ndarray, kinds: np.ndarray, cut_off: np.ndarray, places: np.ndarray
) -> list[Tensor]:
    features, grounds = network(tiles)
    # Each cell is compared with its neighbour, and with two other tiles of its scene.
    numbers = np.arange(kinds.size).reshape(kinds.shape)
    ones = np.tile(numbers[:, ::2].ravel(), 3)
    others = np.concatenate([np.roll(numbers, -by, axis=1)[:, ::2].ravel() for by in (1, 2, 5)])
    names, places = np.array(list(KINDS))[kinds.ravel()], places.reshape(-1, 2)
    covered = np.isin(names, list("?F"))
    relations = np.select(
        [
            cut_off.ravel()[others],
            names[others] == OUTSIDE,
            names[others] == OBSCURED,
            covered[ones] == covered[others],
        ],
        [networks.CUT_OFF, networks.BEYOND, networks.UNDER, networks.ALIKE],
        networks.UNLIKE,
    )
    setting = networks.setting_of(places[others] - places[ones], grounds[others] - grounds[ones])
    one, other = features[ones], features[others]
    pairs = torch.hstack([one, other, (one - other).abs(), torch.from_numpy(setting)])
    scores = network.dense["relation"](relu(network.dense["comparison"](pairs)))
    return [
        cross_entropy(network.dense["answer"](features), torch.from_numpy(kinds.ravel())),
        cross_entropy(scores, torch.from_numpy(relations)),
    ]


def train(name: str, folder: Path, epochs: int, out: Path) -> None:
    torch.manual_seed(1)
    torch.set_flush_denormal(True)  # they are very slow
    dice, network = np.random.default_rng(1), Network(name).to(memory_format=torch.channels_last)
    blocks = [np.load(path) for path in sorted(folder.glob("*.npz"))]
    fields = [np.concatenate([block[field] for block in blocks]) for field in FIELDS[name]]
    losses_of = namer_losses if name == "namer" else finder_losses
    held_out = min(HELD_OUT, len(fields[0]) // 4)
    steps = (len(fields[0]) - held_out) // SCENES_A_STEP
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, epochs * steps, pct_start=0.1)
    for epoch in range(epochs):
        network.train()
        order = held_out + dice.permutation(steps * SCENES_A_STEP)
        for scenes in order.reshape(steps, -1):
            cuttings, *truths = (field[scenes] for field in fields)
            if dice.random() < 0.3:  # so that no hue is leant on
                cuttings[..., :3] = cuttings[..., dice.permutation(3)]
            optimiser.zero_grad()
            sum(losses_of(network, cuttings, *truths)).backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            losses = losses_of(network.eval(), *(field[:held_out] for field in fields))
        print(
            f"epoch {epoch + 1}: held-out losses", *(f"{loss:.4f}" for loss in losses), flush=True
        )
        np.savez(out, **network.stored())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=WIDTHS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--out", type=Path, help="default: the weights that the reader uses")
    options = parser.parse_args()
    usual = Path(networks.__file__).with_name(f"{options.network}.npz")
    train(options.network, options.folder, options.epochs, options.out or usual)
