import socket
import sys
import threading
from contextlib import contextmanager

import psutil
import pytest
from polars.testing import assert_frame_equal

from atlas import executor as executor_module
from atlas.census.folder import take_census
from atlas.errors import AtlasError, InputError
from atlas.executor import IN_FLIGHT, open_executor, run_jobs
from atlas.sweep.grid import task_grid
from atlas.sweep.survey import sweep_tasks


@contextmanager
def local_cluster(workers, **options):
    with pytest.importorskip("distributed").LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        **options,
    ) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2, processes=True) as cluster:
        yield cluster


def test_jobs_are_submitted_only_so_far_ahead():
    jobs = iter(range(10 * IN_FLIGHT))
    results = run_jobs(abs, jobs)
    next(results)
    assert next(jobs) == IN_FLIGHT
    assert len(list(results)) == 10 * IN_FLIGHT - 2


def test_a_failure_is_raised_and_cancels_what_has_not_started():
    started, release = [], threading.Event()

    def work(job):
        started.append(job)
        if job == 0:
            raise InputError("the first job failed")
        release.wait()

    with open_executor() as executor:
        with pytest.raises(InputError, match="first job"):
            list(run_jobs(work, range(IN_FLIGHT), executor))
        release.set()
        executor.shutdown()
    assert len(started) < IN_FLIGHT


def test_a_census_on_dask_equals_the_local_one(cluster, tmp_path, monkeypatch):
    # The workers started elsewhere, so a relative folder means nothing to them.
    monkeypatch.chdir(tmp_path)
    with open_executor(cluster.scheduler_address) as executor:
        remote = take_census(5, "remote", executor=executor)
    local = take_census(5, "local")
    assert_frame_equal(remote.scan().collect(), local.scan().collect(), check_exact=True)
    assert_frame_equal(remote.summary(), local.summary(), check_exact=True)


def test_a_sweep_on_dask_equals_the_local_one_though_a_worker_is_killed(cluster):
    tasks, killed = task_grid([0.05]), []

    def kill_a_worker(done, total):
        if not killed:
            killed.append(psutil.Process(cluster.workers[0].pid))
            assert any(worker.processing for worker in cluster.scheduler.workers.values())
            killed[0].kill()

    with open_executor(cluster.scheduler_address) as executor:
        remote = sweep_tasks(tasks, executor=executor, progress=kill_a_worker)
    local = sweep_tasks(tasks)
    assert not killed[0].is_running()
    assert_frame_equal(remote.tasks, local.tasks, check_exact=True)
    assert_frame_equal(remote.programs, local.programs, check_exact=True)


def test_a_job_s_own_error_comes_back_as_it_is(cluster):
    with (
        pytest.raises(ValueError, match="literal"),
        open_executor(cluster.scheduler_address) as pool,
    ):
        list(run_jobs(int, ["one"], pool))


def test_workers_of_another_version_are_refused(cluster, monkeypatch):
    monkeypatch.setattr(executor_module, "VERSION", "0.0.0")
    with pytest.raises(AtlasError, match=r"workers need program-atlas 0\.0\.0, but .* has version"):
        open_executor(cluster.scheduler_address).__enter__()


def test_workers_without_the_package_are_refused(cluster, monkeypatch):
    monkeypatch.setattr(executor_module, "DISTRIBUTION", "not-installed")
    with pytest.raises(AtlasError, match="has none"):
        open_executor(cluster.scheduler_address).__enter__()


def test_a_cluster_without_workers_warns_and_its_loss_is_reported():
    def lose(cluster):
        with open_executor(cluster.scheduler_address, timeout=2) as executor:
            waiting = executor.submit(abs, 1)
            cluster.close()
            waiting.result(timeout=30)

    with (
        local_cluster(0) as cluster,
        pytest.warns(UserWarning, match="no workers yet"),
        pytest.raises(AtlasError, match="lost the Dask scheduler"),
    ):
        lose(cluster)


def test_an_unreachable_scheduler():
    pytest.importorskip("distributed")
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(AtlasError, match=f"no Dask scheduler answered at {address}"):
            open_executor(address, timeout=0.3).__enter__()


@pytest.mark.parametrize("address", ["", "nonsense://", "127.0.0.1:port"])
def test_a_malformed_address(address):
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="address such as"):
        open_executor(address, timeout=0.3).__enter__()


def test_without_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(AtlasError, match="pip install distributed"):
        open_executor("tcp://127.0.0.1:0").__enter__()
