from dataclasses import replace
from itertools import combinations

import pytest

import oracle
from games import dealt
from minesat import Agent, Position
from minesat.board import Rules
from minesat.explanations.words.proofs import explain_proof
from minesat.players import play
from minesat.solver.analysis import analyze
from minesat.solver.proofs import search
from minesat.solver.proofs.chain import refutation
from minesat.solver.proofs.clash import Refused
from minesat.solver.proofs.trace import trace_of


def forces(position, clues, cell, mined, use_total):
    return all((cell in mines) == mined for mines in oracle.layouts(position, clues, use_total))


def proofs_for(text, mines=None):
    return {p.cells[0]: p for p in analyze(Position.parse(text, mines), Agent()).proofs()}


def words(proof):
    return " ".join(line.text for line in explain_proof(proof))


@pytest.mark.parametrize("batch", range(3))
def test_every_proof_holds_and_none_is_smaller(batch):
    sizes = []
    for seed in range(100 * batch, 100 * batch + 100):
        position = oracle.random_position(seed, 8)
        analysis = analyze(position, Agent())
        proofs, every = analysis.proofs(), list(map(position.index, position.find("012345678")))
        assert sorted(p.cells[0] for p in proofs) == sorted(
            analysis.odds.safe + analysis.odds.mines
        )
        for proof in proofs:
            clues, fact = [c.clue for c in proof.constraints], (proof.indices[0], proof.mined)
            assert proof.smallest and forces(position, clues, *fact, proof.uses_total), seed
            assert proof.uses_total != forces(position, every, *fact, False)
            if clues and len(every) < 12:
                fewer = combinations(every, len(clues) - 1)
                assert not any(forces(position, some, *fact, proof.uses_total) for some in fewer), (
                    seed
                )
            named = "{},{}".format(*(part + 1 for part in proof.cells[0]))
            assert named in words(proof) or " more" in words(proof)
            sizes.append(len(clues))
    assert max(sizes) >= 3


def game_proofs(seeds, rules=None):
    rules = rules or Rules.level("expert", "modern")
    for seed in seeds:
        game = dealt(rules, seed)
        for step in play(game, Agent(prover="sat"), explain=True):
            if step.proof:
                assert all(game.layout.is_mine(c) == step.proof.mined for c in step.proof.cells)
                yield step.proof


def fillings(constraints, extra):
    """Every set of mines that meets the constraints, over their cells and `extra`."""
    found, seen = [frozenset()], set()
    for cells, needs in [(c.cells, [c.need]) for c in constraints] + [([c], [0, 1]) for c in extra]:
        new = [cell for cell in cells if cell not in seen]
        subsets = [set(s) for size in range(len(new) + 1) for s in combinations(new, size)]
        found = [m | s for m in found for s in subsets if len((m | s) & set(cells)) in needs]
        seen.update(new)
    return found


def test_each_link_of_a_chain_follows_from_its_clue_and_the_links_before():
    chains = 0
    for proof in game_proofs(range(120)):
        if len(proof.constraints) < 3 or proof.uses_total:
            continue
        standing, chains, previous = [], chains + 1, None
        for link in refutation(proof):
            standing = [earlier for earlier in standing if earlier.depth <= link.depth]
            if link.clue:
                near = [x for x in standing if set(x.cells) <= set(link.clue.cells)]
                near += [x for x in standing if x.most == 0 or x.fewest == len(x.cells)]
                counts = {
                    len(mines & set(link.cells))
                    for mines in fillings([link.clue], [])
                    if all(_allows(x, mines, link.clue.cells) for x in near)
                }
                assert (
                    not counts
                    if link.kind == "clash"
                    else counts <= set(range(link.fewest, link.most + 1))
                )
            elif link.kind == "otherwise":
                assert previous.kind == "clash"
            standing.append(previous := link)
        assert (previous.kind, previous.depth) == ("clash", 0)
    assert chains > 40


def _allows(link, mines, cells):
    shared = set(link.cells) & set(cells)
    return link.fewest - (len(link.cells) - len(shared)) <= len(mines & shared) <= link.most


def test_the_solvers_view_uses_real_clauses_and_leaves_no_case_open():
    decided = 0
    for seed in range(400):
        for proof in analyze(oracle.random_position(seed, 13), Agent()).proofs():
            (events, whole), standing, open_cases = trace_of(proof), [], []
            assert (events[0].cells, events[0].mined) == (proof.indices[:1], not proof.mined)
            for previous, event in zip([None, *events], events, strict=False):
                standing = [earlier for earlier in standing if earlier.depth <= event.depth]
                values = {cell: earlier.mined for earlier in standing for cell in earlier.cells}
                if event.clue:
                    _, need, cells = event.clue
                    allowed = len(cells) - need if event.mined else need
                    assert event.clue in proof.premises and {*event.causes, *event.cells} <= {
                        *cells
                    }
                    assert all(values[cell] != event.mined for cell in event.causes)
                    assert len(event.causes) == allowed + (event.kind == "conflict")
                elif event.kind == "decide":
                    open_cases.append(event.cells)
                    decided += 1
                elif event.kind == "flip":
                    assert previous.kind == "conflict" and open_cases.pop() == event.cells
                standing.append(event)
            assert events[-1].kind == "conflict" and not (whole and open_cases)
            assert "Conflict" in " ".join(line.text for line in explain_proof(proof, True))
    assert decided > 50


def test_a_cell_of_a_run_is_proved_by_half_of_it_and_says_so():
    assert "half of a 1-2-1" in words(proofs_for("?????\n11211")[0, 1])
    assert "half of a 1-2-2-1" in words(proofs_for("????\n1221")[0, 1])
    assert "half" not in words(proofs_for("?????\n12221")[0, 2])


def test_what_is_supposed_is_never_marked_as_proved():
    *supposed, conclusion = explain_proof(proofs_for("1?1?\n???1")[1, 0], as_solver=True)
    roles = {mark.role for line in supposed for mark in line.marks.values()}
    assert {"if safe", "if mine"} <= roles and not roles & {"safe", "mine"}
    assert conclusion.marks[1, 0].role == "mine" and not conclusion.supposed


def test_a_proof_over_budget_is_irreducible_and_says_so(monkeypatch):
    monkeypatch.setattr(search, "PROOF_QUERIES", 0)
    proof = proofs_for("?1?1?1?1?0")[0, 0]
    assert (len(proof.clues), proof.smallest, proof.irreducible) == (5, False, True)
    assert "shorter proof may exist" in words(proof)


def test_a_clash_is_irreducible_and_the_totals_are_those_that_fit():
    kinds = set()
    for seed in range(400):
        position = oracle.random_position(seed, 8, damage=True)
        if oracle.layouts(position):
            continue
        with pytest.raises(Refused) as refusal:
            analyze(position, Agent())
        clues = {constraint.clue for constraint in refusal.value.clash.constraints}
        kinds.add(min(len(clues), 2))
        if clues:
            assert not oracle.layouts(position, clues, False)
            assert all(oracle.layouts(position, clues - {clue}, False) for clue in clues)
        else:
            totals = {len(mines) for mines in oracle.layouts(replace(position, mines=None))}
            assert refusal.value.clash.totals == tuple(sorted(totals))
    assert kinds == {0, 1, 2}
