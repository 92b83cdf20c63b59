"""A client that saves fits until it is killed, and prints each one's number once it is saved."""

import itertools
import sys

import atlas
from tests.store.making import fitted, subject


def nth_fit(number):
    return fitted(subject(f"m{number}", seed=number, length=2000))


if __name__ == "__main__":
    with atlas.connect(sys.argv[1]) as db:
        for number in itertools.count(int(sys.argv[2])):
            db.save(nth_fit(number))
            print(number, flush=True)
