"""Tables whose column names give away the laboratory's convention.

Allen Institute (dynamic foraging): ``animal_response`` is 0 left, 1 right, 2 no response, and
each side has a reward column. International Brain Laboratory: ``choice`` is the turn of the
wheel, so +1 is left, -1 right and 0 no response, and a contrast is blank on the empty side.
"""

from dataclasses import dataclass, replace

import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import codes, is_blank, numbers, plain
from atlas.trials.options import Options, option
from atlas.trials.source import Source


@dataclass(frozen=True)
class Layout:
    """A laboratory's codes for the choice."""

    name: str
    left: str
    right: str
    missed: str
    mirrored: tuple[str, ...] = ()


ALLEN = Layout("Allen Institute", left="0", right="1", missed="2")
IBL = Layout("IBL", left="1", right="-1", missed="0", mirrored=("stim_side",))


def apply_layout(source: Source, options: Options) -> tuple[Source, Options, Layout | None]:
    """Add the columns that a known layout implies, and say whether its choice codes apply."""
    names = {plain(name): name for name in source.frame.columns}
    if "animalresponse" in names:
        layout, choice, prepare = ALLEN, names["animalresponse"], _allen
    elif {"choice", "feedbacktype"} <= names.keys():
        layout, choice, prepare = IBL, names["choice"], _ibl
    else:
        return source, options, None
    choices = codes(source.frame[choice])
    frame, reward, confirmed = prepare(source.frame, names, numbers(choices))
    source = replace(source, frame=frame)
    options = replace(
        options,
        choice_column=options.choice_column or choice,
        reward_column=options.reward_column or reward,
    )
    coded = choices.is_in([layout.left, layout.right, layout.missed]).all()
    if not coded or plain(options.choice_column or "") != plain(choice):
        return source, options, None
    if not confirmed and options.right is None:
        raise InputError(
            f"{source.label} has the {layout.name} column {choice!r} ({layout.left} left, "
            f"{layout.right} right, {layout.missed} missed), but its other columns do not bear "
            f"that coding out; name the second (right) choice with {option('right')} and any "
            f"missed code with {option('missed')}."
        )
    return source, options, layout if confirmed else None


def _allen(
    frame: pl.DataFrame, names: dict[str, str], choices: pl.Series
) -> tuple[pl.DataFrame, str | None, bool]:
    if not {"rewardedhistoryl", "rewardedhistoryr"} <= names.keys():
        # On the name alone, 1 and 2 could as well be the two sides.
        return frame, None, (choices == 0).any() or not (choices == 2).any()
    left, right = (numbers(frame[names[f"rewardedhistory{side}"]]) > 0 for side in "lr")
    reward = f"{names['rewardedhistoryl']} or {names['rewardedhistoryr']}"
    agree = _mostly(choices.filter(left) == 0) and _mostly(choices.filter(right) == 1)
    return frame.with_columns((left | right).alias(reward)), reward, agree


def _ibl(
    frame: pl.DataFrame, names: dict[str, str], choices: pl.Series
) -> tuple[pl.DataFrame, str | None, bool]:
    correct = numbers(frame[names["feedbacktype"]]) > 0
    agree = _mostly(choices.filter(correct) != 0)
    added = {"answer": (choices * (2 * correct.cast(pl.Int64) - 1)).cast(pl.Int64, strict=False)}
    added["answer"] = added["answer"].replace(0, None)
    if {"contrastleft", "contrastright"} <= names.keys():
        raw = frame[names["contrastleft"]], frame[names["contrastright"]]
        left, right = (numbers(side).set(is_blank(side), 0.0) for side in raw)
        frame = frame.with_columns(left, right)
        added["signed_contrast"] = right - left
        shown = correct & (right != left)
        agree = agree and _mostly((choices == (left - right).sign()).filter(shown))
    if not agree or choices.null_count() == len(choices):
        del added["answer"]
    new = {name: cells for name, cells in added.items() if plain(name) not in names}
    return frame.with_columns(**new), names["feedbacktype"], agree


def _mostly(agrees: pl.Series) -> bool:
    """Allow for the odd free reward; a recoded column disagrees on half its trials or more."""
    return agrees.sum() >= 0.8 * agrees.count()
