"""Tree embeddings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Unpack

import polars as pl

from atlas.api.base import Base
from atlas.api.selection import Selection
from atlas.errors import ConflictError, InputError, NotFoundError
from atlas.limits import check_count
from atlas.queries import cypher

BUILT_IN = ("performance", "behavior")
SHUFFLED = "shuffled_reward"


class Trees(Base):
    """Making, listing and measuring trees."""

    def embed(
        self,
        name: str,
        by: str,
        *,
        low_first: bool | None = None,
        seed: int | None = None,
        replace: bool = False,
    ) -> pl.DataFrame:
        """Make a tree ordered by an attribute, and return its row of `trees`.

        Parameters
        ----------
        name
            What to call it; pass this as ``tree`` to any other question.
        by
            A numeric property of programs (yours too), or ``"shuffled_reward"``.
        low_first
            Prefer parents with low values. By default only wiring length does.
        seed
            The seed of the shuffle; by default 0.
        replace
            Replace an embedding that has this name.
        """
        if not isinstance(name, str) or not name.strip() or _spelt(name) in BUILT_IN:
            raise InputError(f"an embedding needs a name other than {' and '.join(BUILT_IN)}")
        values = self._attribute(by, seed)
        low_first = by == "wiring_length" if low_first is None else bool(low_first)
        with self._alone():
            if self._connection.read("build/tree_state", tree=name)[0]["taken"] and not replace:
                raise ConflictError(
                    f"there is already a tree called {name!r}: choose another name, "
                    "or pass --replace (in Python, replace=True)"
                )
            self._clear(name)
            self._connection.write("embed", tree=name, low_first=low_first, **values)
        return self._table("trees").filter(tree=name)

    def drop_tree(self, name: str) -> None:
        """Delete an embedding that you made."""
        if self._tree(name) in BUILT_IN:
            raise InputError(f"the {name} tree is part of the atlas and cannot be dropped")
        with self._alone():
            self._clear(name)
            self._connection.write("build/drop_tree", tree=name)

    def trees(self) -> pl.DataFrame:
        """Return a row a tree: its attribute, direction and seed, and its smoothness in that.

        An embedding from before a rebuild with other settings is ``stale``, and has no smoothness.
        """
        smoothness = [self._smoothness_of(tree) for tree in BUILT_IN]
        ours = pl.DataFrame({"tree": BUILT_IN, "smoothness": smoothness}).with_columns(
            attribute=pl.lit("reward"), low_first=False, stale=False
        )
        theirs = self._table("trees")
        return pl.concat([ours, theirs], how="diagonal_relaxed").select(theirs.columns)

    def tree(
        self,
        tree: str = "performance",
        attribute: str = "reward",
        *,
        seed: int | None = None,
        **selection: Unpack[Selection],
    ) -> pl.DataFrame:
        """Return each program that has a parent in a tree, with ``parent`` and ``z``.

        ``z`` is the attribute's rise from parent to child, in standard deviations of all programs.
        """
        return self._select("tree_links", selection, **self._along(tree, attribute, seed))

    def smoothness(
        self, tree: str = "performance", attribute: str = "reward", *, seed: int | None = None
    ) -> float | None:
        """Return the mean |z| of an attribute over a tree's links. Lower is smoother."""
        return self._smoothness_of(**self._along(tree, attribute, seed))

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Keep other clients from changing trees, since a tree is too large for one transaction."""
        with self._connection.transaction() as write:
            write("build/lock")
            yield

    def _clear(self, tree: str) -> None:
        self._connection.write("build/mark_tree", tree=tree)
        self._connection.write("build/drop_links", tree=tree)

    def _smoothness_of(self, tree: str, attribute: str = "reward", **values: Any) -> float | None:
        links = cypher("tree_links").partition("\nORDER BY")[0]
        text = f"CALL () {{\n{links}\n}}\nRETURN avg(abs(z)) AS smoothness\n"
        rows = self._connection.table(text, {"tree": tree, "attribute": attribute, **values})
        smoothness: float | None = rows.values[0][0]
        return smoothness

    def _tree(self, tree: str) -> str:
        """Return the name of a tree that must exist."""
        if _spelt(tree) in BUILT_IN:
            return _spelt(tree)
        known = [*BUILT_IN, *(row["tree"] for row in self._connection.read("trees"))]
        if tree not in known:
            raise NotFoundError(f"there is no tree {tree!r}; the trees are {', '.join(known)}")
        return tree

    def _along(self, tree: str, attribute: str, seed: int | None) -> dict[str, Any]:
        """Return the parameters of ``tree_links``. A shuffled tree brings its own seed."""
        tree = self._tree(tree)
        if attribute == SHUFFLED and seed is None:
            seed = self._table("trees").filter(tree=tree)["seed"].first()  # type: ignore[assignment]
        return {"tree": tree, **self._attribute(attribute, seed)}

    def _attribute(self, attribute: str, seed: int | None) -> dict[str, Any]:
        """Return the parameters that give a query an attribute's values."""
        if attribute == SHUFFLED:
            seed = check_count("seed", seed or 0)
            return {"attribute": attribute, "seed": seed, "values": self._shuffled_rewards(seed)}
        if seed is not None:
            raise InputError(f"a seed applies only to {SHUFFLED}, not to {attribute!r}")
        (found,) = self._connection.read("attribute", attribute=attribute)
        if not found["present"]:
            raise NotFoundError(
                f"no program has the attribute {attribute!r}; try reward, wiring_length, "
                f"distinguishability, {SHUFFLED} or a property that you set"
            )
        if found["numeric"] < found["present"]:
            raise InputError(
                f"{attribute!r} is not a finite number on "
                f"{found['present'] - found['numeric']:,} of the programs that have it"
            )
        return {"attribute": attribute}

    def _shuffled_rewards(self, seed: int) -> list[float]:
        import numpy as np

        (found,) = self._connection.read("rewards")
        ranks = np.array(found["ranks"])
        order = np.argsort(ranks)
        values = np.zeros(ranks.max() + 1)
        values[ranks[order]] = np.random.default_rng(seed).permutation(
            np.array(found["rewards"])[order]
        )
        return list(values.tolist())


def _spelt(tree: str) -> str:
    return "behavior" if tree == "behaviour" else tree
