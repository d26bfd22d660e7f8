"""Train a network on what examples.py drew, and write its weights. It needs PyTorch.

python tuning/pictures/train.py tile_classifier FOLDER --epochs 9

To make all the weights again you need PyTorch (pip install --group train), fontconfig with some
thirty families of fonts, 18 GB of disk and several hours. In this folder:

python examples.py cells cells
python train.py finder cells --epochs 6
python train.py tile_classifier cells --epochs 9
python examples.py boards boards --blocks 150
python train.py matcher boards --epochs 14
python examples.py edges edges --blocks 24
python train.py edge_classifier edges --epochs 6
python examples.py lines lines --blocks 60
python train.py text_reader lines --epochs 8

That gives weights like the present ones, but not the same. After a change to what is drawn, it is
quicker to go on with --onto FILE --epochs 2. The matcher learns from what the tile classifier
sees, so train it again whenever that is.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from minesat.formats.pictures import networks
from models import MODELS, Network

HELD_OUT = 400


def train(name: str, folder: Path, epochs: int, out: Path, onto: Path | None = None) -> None:
    torch.manual_seed(1)
    torch.set_flush_denormal(True)  # they are very slow
    dice, model = np.random.default_rng(1), MODELS[name]
    network = Network(model).to(memory_format=torch.channels_last)
    blocks = [np.load(path, allow_pickle=True) for path in sorted(folder.glob("*.npz"))]
    fields = [np.concatenate([block[field] for block in blocks]) for field in model.fields]
    held_out = min(HELD_OUT, len(fields[0]) // 4)
    steps = (len(fields[0]) - held_out) // model.scenes_a_step
    if onto:
        network.take_up(np.load(onto))
        with torch.no_grad():
            losses = model.losses(network, *(field[:held_out] for field in fields))
        print("to begin with: held-out losses", *(f"{loss:.4f}" for loss in losses), flush=True)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    rate = 8e-4 if onto else 3e-3
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, epochs * steps, pct_start=0.1)
    for epoch in range(epochs):
        network.train()
        order = held_out + dice.permutation(steps * model.scenes_a_step)
        for scenes in order.reshape(steps, -1):
            cuttings, *truths = (field[scenes] for field in fields)
            if name != "matcher" and dice.random() < 0.3:  # so that no hue is leant on
                cuttings[..., :3] = cuttings[..., dice.permutation(3)]
            optimiser.zero_grad()
            sum(model.losses(network, cuttings, *truths)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)  # a rare scene can be far out
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            losses = model.losses(network.eval(), *(field[:held_out] for field in fields))
        print(
            f"epoch {epoch + 1}: held-out losses", *(f"{loss:.4f}" for loss in losses), flush=True
        )
        np.savez(out, **network.stored())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=MODELS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--out", type=Path, help="default: the weights that the reader uses")
    parser.add_argument("--onto", type=Path, help="weights to go on from, rather than from none")
    options = parser.parse_args()
    usual = Path(networks.__file__).with_name(f"{options.network}.npz")
    train(options.network, options.folder, options.epochs, options.out or usual, options.onto)
