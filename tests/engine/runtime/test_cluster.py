"""Joining a cluster of several nodes, all on loopback. Run as a script, this file keeps that cluster."""

import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from study.engine.runtime.cluster import LOOPBACK, confine_to_loopback

# This names one folder for the launch and another for the nodes, as a path on a local disk would.
UNSHARED = "storage_path=file:///proc/self/cwd/unshared"
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def keep_cluster(folder):
    """A head with no cores. Each line of input adds a node, or kills the oldest."""
    confine_to_loopback()
    from ray.cluster_utils import Cluster

    shared = {"node_ip_address": LOOPBACK, "include_dashboard": False, "object_store_memory": 100 * 2**20}
    cluster, nodes = Cluster(True, head_node_args={"num_cpus": 0, "temp_dir": folder, **shared}), []
    print(cluster.address, flush=True)
    for line in sys.stdin:
        if line == "add\n":
            nodes.append(cluster.add_node(num_cpus=1, **shared))
        elif line == "add without pyarrow\n":
            Path("broken/pyarrow").mkdir(parents=True)
            Path("broken/pyarrow/__init__.py").write_text("raise ModuleNotFoundError('No module named pyarrow')")
            nodes.append(cluster.add_node(num_cpus=1, env_vars={"PYTHONPATH": str(Path("broken").resolve())}, **shared))
        else:
            cluster.remove_node(nodes.pop(0), allow_graceful=False)
        print("done", flush=True)
    cluster.shutdown()


@pytest.fixture
def cluster(site):
    command = [sys.executable, "-P", __file__, f"{site.env['TMPDIR']}/ray"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=site.gates, env=site.env, **pipes) as keeper:

        def order(line):
            print(line, file=keeper.stdin, flush=True)
            assert keeper.stdout.readline() == "done\n"

        # A launch that joins leaves this to the user, and without it Ray looks up its address through a public host.
        site.env["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        yield keeper.stdout.readline().strip(), order


def test_a_launch_waits_for_a_node_and_outlives_its_removal(site, undisturbed, cluster):
    from tests.engine.launches import until

    address, order = cluster
    site.hold("0.5-1-1")
    launch = site.start(f"--address={address}")
    until(lambda: "waiting for such a node to join" in launch.stderr or launch.process.poll() is not None)
    order("add")
    worker = site.held("0.5-1-1")
    order("add")
    order("remove")
    until(lambda: not worker.is_running() or worker.status() == "zombie", 60)
    site.release("0.5-1-1")
    assert "lost its worker" in launch.ends(0)
    assert site.scores() == undisturbed[0].scores()
    assert "cannot read and write" not in launch.output


@needs_proc
def test_a_node_without_the_storage_path_is_found_though_another_has_just_died(site, cluster):
    from tests.engine.launches import until

    address, order = cluster
    order("add")
    order("add")
    launch = site.start("--address=auto", UNSHARED, RAY_ADDRESS=address)
    until(lambda: "Joining the cluster" in launch.output or launch.process.poll() is not None)
    order("remove")  # Ray goes on listing it as alive until several heartbeats are missed.
    assert "a folder that every node shares" in launch.ends(2)
    assert not site.trials("COMPLETE")


@needs_proc
def test_a_node_that_joins_later_is_checked_too(site, cluster):
    from tests.engine.launches import until

    address, order = cluster
    site.hold("0-0-1", "0-1-1")
    launch = site.start(f"--address={address}", UNSHARED)
    until(lambda: "waiting for such a node to join" in launch.stderr or launch.process.poll() is not None)
    order("add")
    until(lambda: "a folder that every node shares" in launch.stderr or launch.process.poll() is not None)
    assert launch.interrupt().count("cannot read and write") == 1


def test_frozen_layers_are_run_by_the_nodes_and_read_without_the_launchs_disk(site, cluster):
    address, order = cluster
    order("add")
    learner = "learner={kind: transformer, frozen_layers: 1, max_epochs: 1}"
    settings = learner, "seeds=1", "experiments.adversarial.adversarial_rate=[0, 0.5]"
    site.hold("0-0-1")
    launch = site.start(f"--address={address}", *settings)
    site.held("0-0-1")
    shutil.rmtree(next(site.home.glob("cache/frozen-*")))
    site.release("0-0-1")
    texts = int(re.findall(r"frozen layers: (\d+) done\n", launch.ends(0))[0])
    assert [line["cached"] for line in site.trained()] == [texts, texts]
    assert "lowest 1 of the 2 layers" in site.report("report.html").read_text()


def test_a_node_with_a_broken_install_is_named(site, cluster):
    address, order = cluster
    order("add without pyarrow")
    output = site.start(f"--address={address}").ends(2)
    assert "cannot run Nearpair" in output
    assert "No module named pyarrow" in output


def test_an_address_where_nothing_listens_is_refused(site):
    with socket.socket() as reserved:
        reserved.bind((LOOPBACK, 0))
        launch = site.start(f"--address={LOOPBACK}:{reserved.getsockname()[1]}", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
        assert "Cannot join a Ray cluster" in launch.ends(2)


if __name__ == "__main__":
    keep_cluster(sys.argv[1])
