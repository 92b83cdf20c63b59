"""The public functions that the other benchmarks leave out, on a small and a large input.

python -m benchmarks.functions [--seed 0]

It uses the running atlas of ATLAS_HOME, and deletes what it stores. Small is two subjects of 500
trials, and two programs of three states. Large is a learner of 30,000 trials in 30 sessions among
20 subjects of 2,000, and two programs of five states. `first` includes loading the kernels and
planning the queries, and `warm` is a second call.
"""

import argparse
import random
import time

import polars as pl

import atlas

# A line that names its result is there for later lines to use.
CALLS = """
atlas.Program.parse(p.name).describe()
p.reward(), p.distance(q)
p.simulate(len(trials))
played = atlas.simulate_sessions([p, q], len(trials) // 2)
atlas.simulate(len(trials))
atlas.ideal_observer(atlas.Task(hazard=random.uniform(0.01, 0.2)))
atlas.bayesian_program(6 * p.size)
atlas.sequence_distribution(p)
atlas.separating_sequences(p, q)
atlas.trials_needed(p, q)
atlas.regret_across_tasks(p)
atlas.separating_tasks(p, q)
atlas.program_weights(p)
atlas.Trials.from_frame(played)
atlas.Trials.from_arrays(trials.choices, trials.rewards)
trials.digest(), trials.as_written()
atlas.design_matrix(trials)
fit = atlas.fit(trials)
fit.trajectories(), fit.summary(), fit.session_table(), fit.hyperparameters()
atlas.compare([fit, atlas.fit(trials, ["bias"])])
held = atlas.cross_validate(trials)
held.calibration(), held.lapses(), held.accuracy("better")
fits = atlas.fit_cohort(cohort)
fits.summary(), fits.trajectories()
atlas.nearest_programs(fit)
atlas.log_likelihood(trials, p, 0.2)
found = atlas.match(trials)
matches = atlas.match_cohort(cohort)
atlas.score_programs(trials)
walk = atlas.trajectory(trials)
atlas.held_out(trials)
db.save(trials)
db.save(fit)
db.save(found)
db.save(walk)
db.save(fits)
db.save(matches)
db.trials(name), db.sessions(name)
db.load_fit(fit.id)
db.load_match(found.id), db.match_programs(found.id)
db.load_trajectory(walk.id)
db.trajectory_path(walk.id)
db.trajectory_changes(walk.id)
db.set_metadata(name, group="a"), db.groups("group")
db.subjects(), db.fits(), db.matches(), db.trajectories()
db.best_fits()
db.crossings("bias", 0.2)
db.cohort()
db.placements()
db.subjects_by_motif()
db.subjects_by_subgroup()
db.subjects_by_lineage()
db.subjects_by_key_mutation()
db.subjects_ancestor()
db.key_crossings()
db.smoothness()
db.rename_subject(name, name + "x"), db.rename_subject(name + "x", name)
""".strip().splitlines()
SCALES = {"small": (3, 1, 250, 2, 500), "large": (5, 15, 1000, 20, 2000)}


def subject(name, programs, sessions, trials):
    seed = random.randrange(10**6)
    played = atlas.simulate_sessions(programs, trials, sessions=sessions, lapse=0.2, seed=seed)
    return atlas.Trials.from_frame(played.drop("program"), subject=f"benchmark-{name}")


def timings(db, size, sessions, length, subjects, each):
    pool = [*map(atlas.Program.parse, db.programs(size=size, min_reward=0.26)["name"])]
    p, q = random.sample(pool, 2)
    trials = subject("learner", [p, q], sessions, length)
    cohort = [subject(at, [random.choice(pool)], 1, each) for at in range(subjects)]
    names = {**globals(), **locals(), "name": trials.name}
    try:
        for call in CALLS:
            times = []
            for _ in range(2):
                began = time.perf_counter()
                exec(call, names)
                times.append(1000 * (time.perf_counter() - began))
            yield times
    finally:
        for name in db.subjects().filter(pl.col("subject").str.starts_with("benchmark-"))[
            "subject"
        ]:
            db.delete_subject(name, force=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=0)
    random.seed(parser.parse_args().seed)
    with atlas.connect() as db:
        small, large = (list(timings(db, *scale)) for scale in SCALES.values())
    print(f"{'milliseconds':60}{'small first':>12}{'warm':>8}{'large first':>12}{'warm':>8}")
    for call, one, other in zip(CALLS, small, large, strict=True):
        print(f"{call[:59]:60}{one[0]:12.0f}{one[1]:8.0f}{other[0]:12.0f}{other[1]:8.0f}")


if __name__ == "__main__":
    main()
