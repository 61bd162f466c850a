"""Spreads a rehearsal over Dask workers, and merges their reports.

    python dask_rehearsal.py inquest --runs 10000 [--scheduler ADDRESS]

The world travels as a pickle, so the workers need the `dramaturg` package but none of the world's files.
"""

import argparse
from contextlib import ExitStack
from functools import reduce

import dramaturg
from distributed import Client, LocalCluster
from dramaturg import Report, World


def rehearse_on(client: Client, world: World, runs: int, batch: int = 250) -> Report:
    """Give the report that `dramaturg.rehearse(world, runs)` would, but for its `seconds`."""
    shared = client.scatter(world, broadcast=True, hash=False)
    # One thread for each task, since Dask already runs a task on each core.
    parts = [
        client.submit(dramaturg.rehearse, shared, min(batch, runs - done), seed=1 + done, jobs=1, pure=False)
        for done in range(0, runs, batch)
    ]
    reports: list[Report] = client.gather(parts)
    return reduce(Report.merge, reports)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rehearse a world on a Dask cluster.")
    parser.add_argument("world")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--scheduler", help="a running cluster's address; by default, one is started on this machine")
    arguments = parser.parse_args()

    world = dramaturg.load(arguments.world)
    with ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(LocalCluster(host="127.0.0.1", dashboard_address=None))
        print(rehearse_on(stack.enter_context(Client(cluster)), world, arguments.runs))


if __name__ == "__main__":
    main()
