"""Every question in queries/ runs as it stands, with the parameters in its header."""

import re

import pytest

from atlas.queries import FOLDER

QUESTIONS = sorted(path.stem for path in FOLDER.glob("*.cypher"))
# These are about all programs by their nature. No other question may read them all.
WHOLE = {"attribute", "embed", "performance_tree", "rewards", "select", "thresholds", "tree_links"}


def example(db, question):
    text = (FOLDER / f"{question}.cypher").read_text(encoding="utf-8")
    header = re.search(r"^// :param (.*)$", text, re.MULTILINE)
    return text, db._connection.run(f"RETURN {header[1]}", {}).values[0][0] if header else {}


def operators(plan):
    yield plan
    for child in plan.get("children", []):
        yield from operators(child)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_runs_as_it_stands_and_scans_all_programs_only_if_it_must(small, question):
    text, parameters = example(small, question)
    assert set(re.findall(r"\$(\w+)", text)) == set(parameters)
    with small._connection.session(write=True) as session:
        if "IN TRANSACTIONS" in text:
            summary = session.run(f"PROFILE {text}", parameters).consume()
            if question == "embed":
                small.drop_tree(parameters["tree"])
            else:
                assert not summary.counters.contains_updates
        else:
            with session.begin_transaction() as transaction:
                summary = transaction.run(f"PROFILE {text}", parameters).consume()
                transaction.rollback()
    sources = [
        one for one in operators(summary.profile) if re.search("Scan|Seek", one["operatorType"])
    ]
    scans = [one["args"]["Details"] for one in sources if one.get("rows", 0) >= 5108]
    assert question in WHOLE or not scans
