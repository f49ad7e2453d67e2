"""A Ray cluster of one node, which binds and aims at loopback alone.

It keeps its files in the folder that it is given, prints its address, and ends with its input.
Give it and its users the same RAY_AUTH_TOKEN.
"""

import os
import sys

os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # On any system: use loopback only.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

from ray._private.node import Node
from ray._private.parameter import RayParams

# `ray start` and `ray.init` run this server even with the dashboard and usage statistics off, and
# it asks the clouds' metadata addresses where it is. Tasks have no need of it.
assert callable(Node.start_api_server)
Node.start_api_server = lambda *_, **__: None

settings = RayParams(
    num_cpus=2,
    num_gpus=0,
    resources={"TPU": 0},  # Finding one would lead to a metadata address too.
    object_store_memory=80 * 2**20,
    temp_dir=sys.argv[1],
    no_monitor=True,
    include_log_monitor=False,
    _system_config={"enable_worker_prestart": False},
)
node = Node(settings, head=True)
print(node.gcs_address, flush=True)
sys.stdin.read()
node.kill_all_processes(check_alive=False, allow_graceful=True, wait=True)
