"""A hidden Markov chain over programs, one step a session.

Between sessions a program stays, moves along one of its mutation edges, chosen evenly, or jumps
to a draw from the prior. The chain runs over the whole space, so nothing is approximated but by
rounding: a jump keeps every program's probability far above where single precision runs out.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atlas.jit import kernel
from atlas.matching.decisions import Floats
from atlas.matching.search import space
from atlas.matching.sweep import Singles
from atlas.programs.mutation import mutation_edges

Places = NDArray[np.int32]


class Smoothed(NamedTuple):
    """What all the sessions say of each, and the log-probability of the scaled likelihoods."""

    posterior: Floats
    change_probability: Floats
    log_evidence: float


@cache
def edges_of(max_states: int) -> tuple[Places, Places, Floats]:
    """Return the two ends of every mutation edge in a space, and each program's degree."""
    codes = space(max_states)[0]
    edges = mutation_edges(codes)
    degree = sum(np.bincount(ends, minlength=len(codes)) for ends in (edges.lower, edges.higher))
    return edges.lower.astype(np.int32), edges.higher.astype(np.int32), np.asarray(degree, float)


@dataclass(frozen=True)
class Chain:
    """The prior over paths. Likelihoods are sessions × programs, at any scale for each session."""

    max_states: int
    mutate: float
    jump: float

    @property
    def stay(self) -> float:
        """The probability of keeping the program."""
        return 1 - self.mutate - self.jump

    def neighbours(self, program: int) -> Places:
        """Return the programs one mutation away."""
        lower, higher, _ = edges_of(self.max_states)
        return np.concatenate([lower[higher == program], higher[lower == program]])

    def best_path(self, likelihoods: Singles) -> list[int]:
        """Return the programs of the most probable sequence of programs and moves."""
        prior, degree = np.exp(space(self.max_states)[1]), edges_of(self.max_states)[2]
        best, arriving = np.empty_like(likelihoods), prior
        for session, likelihood in enumerate(likelihoods):
            joint = arriving * likelihood
            best[session] = joint = joint / joint.max()
            mutated = self.mutate * self._spread(joint / degree, largest=True)
            arriving = np.maximum(np.maximum(self.stay * joint, mutated), self.jump * prior)
        path = [int(best[-1].argmax())]
        for before in best[-2::-1]:
            later, near = path[-1], self.neighbours(path[-1])
            moves = np.full(len(prior), self.jump * prior[later])
            moves[near] = np.maximum(moves[near], self.mutate / degree[near])
            moves[later] = max(moves[later], self.stay)
            path.append(int((before * moves).argmax()))
        return path[::-1]

    def smooth(self, likelihoods: Singles, path: list[int]) -> Smoothed:
        """Run the forward and backward passes, and read them along ``path``."""
        prior, degree = np.exp(space(self.max_states)[1]), edges_of(self.max_states)[2]
        forward, totals, arriving = np.empty_like(likelihoods), np.empty(len(path)), prior
        for session, likelihood in enumerate(likelihoods):
            totals[session] = arriving @ likelihood
            forward[session] = belief = arriving * likelihood / totals[session]
            mutated = self.mutate * self._spread(belief / degree)
            arriving = self.stay * belief + mutated + self.jump * prior
        posterior, changed, future = np.empty(len(path)), np.zeros(len(path)), np.ones(len(prior))
        for session in reversed(range(len(path))):
            posterior[session] = forward[session, path[session]] * future[path[session]]
            if session:
                ahead = future * likelihoods[session] / totals[session]
                changed[session] = 1 - forward[session - 1] @ (
                    (self.stay + self.jump * prior) * ahead
                )
                mutated = self.mutate * self._spread(ahead) / degree
                future = self.stay * ahead + mutated + self.jump * (prior @ ahead)
        return Smoothed(posterior.clip(0, 1), changed.clip(0, 1), float(np.log(totals).sum()))

    def _spread(self, values: Floats, largest: bool = False) -> Floats:
        """Return the sum, or the largest, of the values of each program's neighbours."""
        lower, higher, _ = edges_of(self.max_states)
        gathered = np.zeros(len(values))
        _gather(lower, higher, values, largest, gathered)
        return gathered


@kernel
def _gather(lower: Places, higher: Places, values: Floats, largest: bool, gathered: Floats) -> None:
    for edge in range(len(lower)):
        one, other = np.uint32(lower[edge]), np.uint32(higher[edge])
        if largest:
            gathered[one] = max(gathered[one], values[other])
            gathered[other] = max(gathered[other], values[one])
        else:
            gathered[one] += values[other]
            gathered[other] += values[one]
