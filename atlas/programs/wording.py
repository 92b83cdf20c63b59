"""A mutation in words. States are numbered as in the name of the program that the step leaves.

A mutation's code holds, from the lowest bit: the state that changes (3 bits), which of its
action, loss and win (2), the new target (3), whether states then merge (1), and three bits a
state. In a step that merges, these give the state's group, from 1; in one that splits, its copies.

A step to a larger program always changes a copy of a state that it splits: were the changed state
its own only copy, the copies of the others would still be twins afterwards.
"""

from atlas.programs.structure import ACTION, LOSS

FIELD_SHIFT, TARGET_SHIFT, MERGES, GROUPS_SHIFT = 3, 5, 1 << 8, 9


def changed_cell(code: int) -> tuple[int, int, int]:
    """Return the state that a mutation changes, which of its fields, and the new target."""
    return code & 7, code >> FIELD_SHIFT & 3, code >> TARGET_SHIFT & 7


def mutation_words(code: int) -> str:
    """Say what a mutation does.

    Examples
    --------
    >>> mutation_words(2 | LOSS << FIELD_SHIFT | 1 << TARGET_SHIFT)
    "state 2's loss goes to 1"
    """
    state, field, target = changed_cell(code)
    change = f"{'loss' if field == LOSS else 'win'} goes to {target}"
    if field == ACTION:
        change = "action flips"
    digits = [int(digit) for digit in reversed(f"{code >> GROUPS_SHIFT:o}")]
    if code & MERGES:
        return f"state {state}'s {change}, then {_merging(digits)}"
    if any(digits):
        return f"{_splitting(state, digits)}, then its {change}"
    return f"state {state}'s {change}"


def _merging(groups: list[int]) -> str:
    members = [[at for at, own in enumerate(groups) if own == group] for group in range(1, 9)]
    return ", and ".join(f"states {_listed(states)} merge" for states in members if len(states) > 1)


def _splitting(changed: int, copies: list[int]) -> str:
    def part(state: int) -> str:
        return f"{state} in {copies[state]}" if copies[state] > 2 else str(state)

    others = [part(state) for state, count in enumerate(copies) if count > 1 and state != changed]
    return f"split state {part(changed)}" + (f" (and {_listed(others)} with it)" if others else "")


def _listed(items: list[int] | list[str]) -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last
