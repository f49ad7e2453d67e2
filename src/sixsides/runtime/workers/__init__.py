"""Independent tasks, shared out over this machine's cores or a Ray cluster's."""

from contextlib import AbstractContextManager, nullcontext

from sixsides.runtime.cores import core_count
from sixsides.runtime.extras import needs_extra
from sixsides.runtime.workers.address import check_address
from sixsides.runtime.workers.local import THIS_PROCESS, start_processes
from sixsides.runtime.workers.sharing import Workers, share_out

__all__ = ["THIS_PROCESS", "Workers", "share_out", "start_workers"]


def start_workers(
    jobs: int | None = None, cluster: str | None = None, threads: int = 1
) -> AbstractContextManager[Workers]:
    """Workers for `jobs` tasks at once, of `threads` cores each. By default they fill all cores.

    `cluster` is a Ray address. Leaving the block ends every task that is still running.
    """
    if cluster is not None:
        check_address(cluster)
        with needs_extra("cluster"):
            from sixsides.runtime.workers.cluster import join_cluster
        return join_cluster(cluster, jobs, threads)
    jobs = jobs or max(core_count() // threads, 1)
    return nullcontext(THIS_PROCESS) if jobs == 1 else start_processes(jobs)
