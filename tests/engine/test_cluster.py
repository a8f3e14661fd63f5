"""Joining a cluster of several nodes, all on loopback. Run as a script, this file keeps that cluster."""

import socket
import subprocess
import sys

import pytest

from study.engine.cluster import LOOPBACK, confine_to_loopback


def keep_cluster(folder):
    """A head with no cores. Each line of input adds a node, or removes the last."""
    confine_to_loopback()
    from ray.cluster_utils import Cluster

    shared = {"node_ip_address": LOOPBACK, "include_dashboard": False, "object_store_memory": 100 * 2**20}
    cluster, nodes = Cluster(True, head_node_args={"num_cpus": 0, "temp_dir": folder, **shared}), []
    print(cluster.address, flush=True)
    for line in sys.stdin:
        if line == "add\n":
            nodes.append(cluster.add_node(num_cpus=1, **shared))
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
    if sys.platform == "linux":
        # This names one folder for the launch and another for the nodes, as a path on a local disk would.
        local = "storage_path=file:///proc/self/cwd/unshared"
        unshared = site.start("--address=auto", "seeds=4", local, RAY_ADDRESS=address)
        assert "a folder that every node shares" in unshared.ends(2)
    assert len(site.trials()) == 9


def test_an_address_where_nothing_listens_is_refused(site):
    with socket.socket() as reserved:
        reserved.bind((LOOPBACK, 0))
        launch = site.start(f"--address={LOOPBACK}:{reserved.getsockname()[1]}", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
        assert "Cannot join a Ray cluster" in launch.ends(2)


if __name__ == "__main__":
    keep_cluster(sys.argv[1])
