"""One row of a table of timings."""

import time

import numpy as np

HEADING = "| Job | Seconds | Peer, seconds | Speed-up |\n|:--|--:|:--|--:|"


def least_times(calls, runs=None):
    """Each call's answer and least time, in turns: five rounds, or as many as fill a second."""
    answers, times, rounds, began = {}, {}, 0, time.perf_counter()
    while rounds < (runs or 5) or not runs and time.perf_counter() - began < 1:
        for name, call in calls.items():
            answers.pop(name, None)
            start = time.perf_counter()
            answers[name] = call()
            times[name] = min(time.perf_counter() - start, times.get(name, np.inf))
        rounds += 1
    return answers, times


def report(job, ours, peers=None, agree=np.allclose, runs=None):
    """Print our time, and that of the fastest peer."""
    answers, times = least_times({"ours": ours, **(peers or {})}, runs)
    mine, beside = times.pop("ours"), "| | |"
    if times:
        assert all(agree(answers["ours"], answers[name]) for name in times), job
        best = min(times, key=times.get)
        beside = f"| {best}, {times[best]:.3g} | {times[best] / mine:.3g}× |"
    print(f"| {job} | {mine:.3g} {beside}", flush=True)
