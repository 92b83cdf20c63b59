"""Arguments and options that several commands take."""

from typing import Annotated

import typer

from atlas.cli.command import OptionSet

ProgramArgument = Annotated[
    str, typer.Argument(metavar="PROGRAM", help="A rank, or a name in any state order.")
]
OptionalProgram = Annotated[
    str | None, typer.Argument(metavar="[PROGRAM]", help="A rank, or a name in any state order.")
]
OtherArgument = Annotated[str, typer.Argument(metavar="OTHER", help="A second program.")]
TreeOption = Annotated[
    str, typer.Option(metavar="NAME", help="performance, behavior, or an embedding of yours.")
]


def _flag(name: str, about: str) -> object:
    return Annotated[bool | None, typer.Option(f"--{name}/--not-{name}", help=about)]


TASK: OptionSet = {
    "hazard": Annotated[
        float | None, typer.Option(help="How likely the ports are to swap a trial [usual: 0.05].")
    ],
    "p_low": Annotated[float | None, typer.Option(help="The poor port's pay rate [usual: 0.1].")],
    "p_high": Annotated[float | None, typer.Option(help="The rich port's pay rate [usual: 0.4].")],
}
SETTINGS: OptionSet = {
    **TASK,
    "max_states": Annotated[
        int | None,
        typer.Option(help="2 to 5, or 6 for the good six-state programs too [usual: 5]."),
    ],
    "evaluation": Annotated[
        str | None,
        typer.Option(metavar="exact|binned", help="binned is the paper's approximate reward."),
    ],
}
SELECTION: OptionSet = {
    "size": Annotated[list[int] | None, typer.Option(help="Only this many states (repeatable).")],
    "good": _flag("good", "Earning at least as much as win-stay, lose-go."),
    "network": _flag("network", "Good, or an ancestor of a good program."),
    "connector": _flag("connector", "In the network, but not good."),
    "structurally_bayesian": _flag("structurally-bayesian", "A discretised ideal observer."),
    "behaviorally_bayesian": _flag("behaviorally-bayesian", "In the network, and behaving as one."),
    "distinguishable": _flag("distinguishable", "In the network, and easily told from the rest."),
    "motif": Annotated[
        list[str] | None, typer.Option(help="Expressing this motif (repeatable: all of them).")
    ],
    "subgroup": Annotated[list[int] | None, typer.Option(help="In this subgroup (repeatable).")],
    "min_reward": Annotated[float | None, typer.Option(help="At least this reward rate.")],
    "max_reward": Annotated[float | None, typer.Option(help="At most this reward rate.")],
    "programs": Annotated[
        list[str] | None, typer.Option("--program", help="Only this program (repeatable).")
    ],
    "limit": Annotated[int | None, typer.Option(help="At most this many rows.")],
}
