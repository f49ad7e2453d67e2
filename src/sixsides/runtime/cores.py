"""How much can run at once."""

import os


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def within_cores(threads: int) -> int:
    """More would only take memory, and spin on the solver's lock while its holder sleeps."""
    return min(threads, core_count())
