"""Every question in queries/ runs as it stands, with the parameters in its header."""

import re

import pytest

from atlas.queries import FOLDER

QUESTIONS = sorted(path.stem for path in FOLDER.glob("*.cypher"))


def example_parameters(db, text):
    example = re.search(r"^// :param (.*)$", text, re.MULTILINE)
    return db._connection.run(f"RETURN {example[1]}", {}).values[0][0] if example else {}


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_runs_as_it_stands(small, question):
    text = (FOLDER / f"{question}.cypher").read_text(encoding="utf-8")
    parameters = example_parameters(small, text)
    assert set(re.findall(r"\$(\w+)", text)) == set(parameters)
    with small._connection.session(write=True) as session:
        if "IN TRANSACTIONS" in text:
            assert not session.run(text, parameters).consume().counters.contains_updates
        else:
            with session.begin_transaction() as transaction:
                transaction.run(text, parameters).consume()
                transaction.rollback()
