"""Clients that work at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import atlas
from tests.store.making import fitted, stored_nodes, subject

CLIENTS = 8


def together(work):
    """Call ``work(number)`` for each client at the same moment, and raise any error."""
    start = Barrier(CLIENTS, timeout=60)

    def client(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(client, range(CLIENTS), timeout=120))


def test_clients_that_save_the_same_fits_make_one_of_each(db):
    fits = [fitted(subject(f"m{number}")) for number in range(4)]
    assert together(lambda _: [db.save(fit) for fit in fits]) == [[f.id for f in fits]] * CLIENTS
    assert stored_nodes(db) == {"Subject": 4, "Session": 8, "Fit": 4, "Weight": 8}


def test_clients_add_sessions_to_one_subject(db):
    fits = [fitted(subject(sessions=["0", str(number + 1)])) for number in range(CLIENTS)]
    together(lambda number: db.save(fits[number]))
    assert db.trials("m1") == subject(sessions=[str(number) for number in range(CLIENTS + 1)])
    assert [db.load_fit(fit.id) for fit in fits] == fits


def test_of_clients_with_different_trials_one_wins(db):
    fits = [fitted(subject(seed=number)) for number in range(CLIENTS)]

    def save(number):
        with suppress(atlas.ConflictError):
            return db.save(fits[number])

    (winner,) = filter(None, together(save))
    assert db.fits()["id"].to_list() == [winner]
    assert db.load_fit(winner).trials == db.trials("m1")


def test_readers_see_whole_fits_while_others_replace_rename_and_delete(db):
    versions = [fitted(subject(seed=seed)) for seed in range(2)]
    db.save(subject("a"))

    def work(number):
        for turn in range(6):
            fit = versions[(number + turn) % 2]
            if number < 3:
                db.save(fit, replace=True)
            elif number == 3:
                db.rename_subject(*(("a", "b"), ("b", "a"))[turn % 2])
            elif number == 4:
                with suppress(atlas.NotFoundError):
                    db.delete_subject("m1")
            else:
                db.subjects(), db.fits(), db.best_fits()
                with suppress(atlas.NotFoundError):
                    db.crossings("bias", 0.1)
                with suppress(atlas.NotFoundError):
                    assert db.load_fit(fit.id) == fit
                with suppress(atlas.NotFoundError):
                    assert db.trials("m1") in [one.trials for one in versions]

    together(work)
    assert db.subjects()["subject"][0] == "a"


def test_the_loser_of_a_deadlock_tries_again(db):
    holding, attempts = Barrier(2, timeout=60), []

    def lock_both(names):
        def work(run):
            attempts.append(names)
            run("store/lock", subject=names[0])
            if attempts.count(names) == 1:
                holding.wait()
            run("store/lock", subject=names[1])

        db._atomically(work)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lock_both, ["ab", "ba"], timeout=120))
    assert len(attempts) > 2
