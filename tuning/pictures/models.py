"""The reader's networks in PyTorch, and what each is to get right."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, ctc_loss, relu

from minesat.board import Geometry
from minesat.formats.pictures import lettering, margins, matching, networks
from minesat.formats.pictures.lattice import SIDE
from minesat.formats.pictures.networks import KINDS, OBSCURED, OUTSIDE, RELATIONS, Convolution

SETTING = networks.pair_features(np.zeros((1, 2), int), np.zeros((1, 3))).shape[1]
WAYS = matching.NEARBY + len(matching.LIKENESSES)
HALF_IS_FASTER = torch.cpu.get_capabilities().get("avx512_bf16", False)  # else it is emulated


class Model(NamedTuple):
    layers: Sequence[Convolution]
    widths: Sequence[int]  # the channels that go in, and those of each layer
    dense: dict[str, tuple[int, int]]
    losses: Callable[..., list[Tensor]]
    fields: Sequence[str]  # of examples.py, as the losses take them
    scenes_a_step: int


class Network(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(
            nn.Conv2d(a, b, *layer, layer.padding, bias=False)
            for a, b, layer in zip(model.widths, model.widths[1:], model.layers, strict=False)
        )
        self.norms = nn.ModuleList(map(nn.BatchNorm2d, model.widths[1:]))
        self.dense = nn.ModuleDict({name: nn.Linear(*size) for name, size in model.dense.items()})

    def forward(self, inputs: np.ndarray) -> Tensor:
        """As `networks.convolved`."""
        values = torch.from_numpy(inputs).permute(0, 3, 1, 2)
        with torch.autocast("cpu", torch.bfloat16, HALF_IS_FASTER):
            for convolution, norm in zip(self.convolutions, self.norms, strict=True):
                values = relu(norm(convolution(values)), inplace=True)
        return values.permute(0, 2, 3, 1).float()

    @torch.no_grad()
    def take_up(self, weights: Mapping[str, np.ndarray]) -> None:
        """Undoes `stored`. Each normalisation is set to leave its next batch as it is."""
        given = {name: torch.from_numpy(value).float() for name, value in weights.items()}
        for number, (layer, norm) in enumerate(zip(self.convolutions, self.norms, strict=True)):
            ordered = layer.weight.permute(2, 3, 1, 0)
            ordered.copy_(given[f"convolution{number}"].view(ordered.shape))

            def undo(
                norm: nn.Module,
                inputs: tuple[Tensor],
                bias: Tensor = given[f"convolution{number}_bias"],
            ) -> None:
                spread, mean = torch.std_mean(inputs[0].float(), (0, 2, 3))
                norm.weight.data, norm.bias.data = spread.detach(), mean.detach() + bias
                norm._forward_pre_hooks.clear()

            norm.register_forward_pre_hook(undo)
        for name, layer in self.dense.items():
            layer.weight.copy_(given[name].T)
            layer.bias.copy_(given[f"{name}_bias"])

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


def _features(network: Network, cuttings: np.ndarray) -> tuple[Tensor, np.ndarray]:
    flat = cuttings.reshape(-1, SIDE, SIDE, 4)
    grounds = networks.background_colours(flat)
    values = network(networks.contrasts_of(flat, grounds)).flatten(1)
    summary = torch.hstack([values, torch.from_numpy(grounds / 128 - 1)])
    return relu(network.dense["features"](summary)), grounds


def finder_losses(
    network: Network, patches: np.ndarray, on_board: np.ndarray, phases: np.ndarray
) -> list[Tensor]:
    outputs = network.dense["answer"](_features(network, patches)[0])
    wanted = torch.from_numpy(on_board.ravel())
    angles = torch.from_numpy(2 * np.pi * phases.reshape(-1, 2)).float()
    misses = outputs[:, 2:] - torch.hstack([angles.cos(), angles.sin()])
    return [cross_entropy(outputs[:, :2], wanted.long()), misses[wanted].square().sum(1).mean()]


def tile_classifier_losses(
    network: Network, tiles: np.ndarray, kinds: np.ndarray, cut_off: np.ndarray, places: np.ndarray
) -> list[Tensor]:
    features, grounds = _features(network, tiles)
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
    setting = networks.pair_features(places[others] - places[ones], grounds[others] - grounds[ones])
    one, other = features[ones], features[others]
    pairs = torch.hstack([one, other, (one - other).abs(), torch.from_numpy(setting)])
    scores = network.dense["relation"](relu(network.dense["comparison"](pairs)))
    return [
        cross_entropy(network.dense["answer"](features), torch.from_numpy(kinds.ravel())),
        cross_entropy(scores, torch.from_numpy(relations)),
    ]


def matcher_losses(
    network: Network,
    alone: np.ndarray,
    examples: np.ndarray,
    apart: np.ndarray,
    kinds: np.ndarray,
    covered: np.ndarray,
) -> list[Tensor]:
    """As `matching.matched`, with the tiles of all the boards in one row."""
    if network.training:
        alone = [*map(_misled, alone, kinds, np.roll(alone, 1), np.roll(kinds, 1))]
    links = list(map(_links, examples, apart, (board.shape for board in kinds)))
    seen, sizes = torch.from_numpy(np.vstack(alone)).float(), [board.size for board in kinds]
    state = network.dense["start"](seen / 4)
    for turn in range(matching.ROUNDS):
        sent = network.dense[f"send{turn}"](state).sigmoid().unflatten(1, (WAYS, -1))
        by_board = sent.transpose(0, 1).split(sizes, 1)
        heard = torch.cat(list(map(torch.bmm, links, by_board)), 1).transpose(0, 1)
        from_twins = (heard[:, matching.NEARBY :] + matching.FAINTEST).log() / 8 + 1
        heard = torch.hstack([state, heard[:, : matching.NEARBY].flatten(1), from_twins.flatten(1)])
        state = state + network.dense[f"change{turn}"](relu(network.dense[f"think{turn}"](heard)))
    answer = network.dense["answer"](state)
    kinds, covered = (
        torch.from_numpy(np.hstack(list(map(np.ravel, truth)))) for truth in (kinds, covered)
    )
    return [
        cross_entropy(seen[:, : len(KINDS)] + answer[:, :-1], kinds),
        binary_cross_entropy_with_logits(answer[:, -1], covered.float()) / 4,
    ]


def _misled(
    alone: np.ndarray, kinds: np.ndarray, other: np.ndarray, other_kinds: np.ndarray
) -> np.ndarray:
    """In a real game the tile classifier can be sure and wrong about blanks, but seldom in ours.

    So now and then, it sees one kind of blank as it saw the other kind on another board.
    """
    alone, (chance, share) = alone.copy(), torch.rand(2, 2).numpy()
    for way, (true, false) in enumerate(("0?", "?0")):
        lures = other[other_kinds.ravel() == KINDS.index(false)]
        if chance[way] < 0.07 and len(lures):
            blanks = kinds.ravel() == KINDS.index(true)
            pull = lures[0, :-3] - alone[blanks, :-3]  # the last three are the tile's colour
            alone[blanks, :-3] += min(0.4 + share[way], 1) * pull
    return alone


def _links(examples: list[int], apart: np.ndarray, shape: tuple[int, int]) -> Tensor:
    """In each way, how much every tile hears of every other."""
    links = np.zeros((WAYS, apart.shape[1], apart.shape[1]), np.float32)
    links[: matching.NEARBY] = _nearby(*shape)
    links[matching.NEARBY :, :, examples] = matching.likenesses_of(apart.astype(np.float32))
    return torch.from_numpy(links)


@cache
def _nearby(height: int, width: int) -> list[np.ndarray]:
    each_alone = np.array([np.eye(height * width, dtype=np.float32)] * matching.NEARBY)
    return matching.from_nearby(each_alone, Geometry(width, height))


def edge_classifier_losses(network: Network, strips: np.ndarray, own: np.ndarray) -> list[Tensor]:
    along, corner = network(margins.inputs_of(np.vstack(strips)))[:, 0], margins.CORNER
    parts = along[:, :corner], along[:, corner:-corner], along[:, -corner:]
    pooled = torch.hstack([*(part.amax(1) for part in parts), parts[1].mean(1)])
    each = relu(network.dense["features"](pooled)).unflatten(0, own.shape)
    sides = torch.eye(4).expand(len(own), 4, 4)
    together = torch.cat([each[:, torch.tensor(margins.AROUND)].flatten(2), sides], 2)
    odds = network.dense["answer"](relu(network.dense["comparison"](together)))[..., 0]
    return [binary_cross_entropy_with_logits(odds, torch.from_numpy(own).float())]


def text_reader_losses(network: Network, rows: np.ndarray, texts: np.ndarray) -> list[Tensor]:
    scores = network.dense["answer"](network(lettering.inputs_of(rows))[:, 0]).log_softmax(2)
    wanted, places = torch.from_numpy(texts), [scores.shape[1]] * len(rows)
    lengths = wanted.count_nonzero(1).tolist()
    return [ctc_loss(scores.transpose(0, 1), wanted, places, lengths, zero_infinity=True)]


MODELS = {
    "finder": Model(
        networks.LAYERS,
        (4, 16, 32, 32, 48),
        {"features": (16 * 48 + 3, 64), "answer": (64, 6)},
        finder_losses,
        ("patches", "on_board", "phases"),
        8,
    ),
    "tile_classifier": Model(
        networks.LAYERS,
        (4, 32, 48, 64, 64),
        {
            "features": (16 * 64 + 3, 128),
            "answer": (128, len(KINDS)),
            "comparison": (3 * 128 + SETTING, 128),
            "relation": (128, len(RELATIONS)),
        },
        tile_classifier_losses,
        ("tiles", "kinds", "cut_off", "places"),
        8,
    ),
    "matcher": Model(
        (),
        (),
        {"start": (len(KINDS) + 128 + 3, 64), "answer": (64, len(KINDS) + 1)}
        | {
            f"{name}{turn}": size
            for turn in range(matching.ROUNDS)
            for name, size in (
                ("send", (64, WAYS * matching.SENT)),
                ("think", (64 + WAYS * matching.SENT, 96)),
                ("change", (96, 64)),
            )
        },
        matcher_losses,
        ("alone", "examples", "apart", "kinds", "covered"),
        16,
    ),
    "edge_classifier": Model(
        margins.LAYERS,
        (8, 16, 32, 48, 64),
        {"features": (4 * 64, 64), "comparison": (4 * 64 + 4, 64), "answer": (64, 1)},
        edge_classifier_losses,
        ("strips", "own"),
        16,
    ),
    "text_reader": Model(
        lettering.LAYERS,
        (4, 24, 40, 56, 96, 96),
        {"answer": (96, len(lettering.ALPHABET))},
        text_reader_losses,
        ("rows", "texts"),
        6,
    ),
}
