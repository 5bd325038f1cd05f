"""Checks that runs end once and repeat no side effect, while workers and PostgreSQL fail.

Usage: PYTHONPATH=crates/adl-codegen/e2e:crates/adl-host/e2e cluster.py [--runs N]

Two servers and three workers share one PostgreSQL. It needs target/debug/adl or $ADL, `python_env` and
`mcp_servers` and `need_postgres` of .ci/lib.sh.
"""

import argparse
import itertools
import json
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPResponse
from pathlib import Path

from cluster_nodes import PATIENCE, Client, Node, operate, read_events
from cluster_postgres import Postgres, exit_on_sigterm
from cluster_traffic import SLOTS, Buyer, Dam, Held, Till, not_once
from real_servers import Servers, remote
from report import Report, require, require_equal, tail

WORKERS = 3
LEASE_SECONDS = 10
COMPLETED, ASKING = "TASK_STATE_COMPLETED", "TASK_STATE_INPUT_REQUIRED"
# The database itself records each write that ends a run or changes an ended one: a killed worker's log may not.
AUDIT = """
CREATE TABLE endings (id TEXT);
CREATE FUNCTION note_ending() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO endings VALUES (NEW.id); RETURN NULL; END';
CREATE TRIGGER ending AFTER UPDATE ON adl_runs FOR EACH ROW
    WHEN ((OLD.status <> 'paused' OR NEW.status <> 'paused') AND (OLD.status <> NEW.status OR OLD.state <> NEW.state))
    EXECUTE FUNCTION note_ending()
"""


def manifest(shop_port: int) -> str:
    shop = remote("shop", shop_port, headers={"Authorization": "Bearer ${SHOP_TOKEN}"})
    mcp = {"enabled": True, "endpoint": "/mcp", "callTimeout": f"{PATIENCE}s", "servers": [shop]}
    spec = {
        "capabilities": {"streaming": True, "pushNotifications": False},
        "server": {"port": 8080},
        "language": {"typescript": {"packageName": "buyer", "nodeVersion": "24"}},
        "agent": {"provider": "openai", "model": "planned", "systemPrompt": "Help.", "mcp": mcp},
        "x-host": {"policy": {"default": "allow"}},
    }
    metadata = {"name": "buyer", "description": "Buys what it is told to", "version": "1.0.0"}
    head = {"apiVersion": "adl.inference-gateway.com/v1", "kind": "Agent", "metadata": metadata}
    return json.dumps({**head, "spec": spec}, indent=2)


class Cluster:
    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.folder, self.stack = folder, stack
        self.postgres = stack.enter_context(Postgres())
        self.shop, self.dam = Servers(folder), Dam()
        self.model = stack.enter_context(Buyer(self.dam))
        self.till = stack.enter_context(Till(stack.enter_context(self.shop.listening("shop")), self.dam))
        (folder / "agent.yaml").write_text(manifest(self.till.port))
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **self.model.environment()}
        self.nodes: list[Node] = []
        self.clients: list[Client] = []
        self.workers: list[Node] = []
        # By tag: each task's id, and the subscriptions to some.
        self.tasks: dict[str, str] = {}
        self.streams: list[tuple[str, HTTPResponse]] = []
        # The workers that were killed or stalled, and the runs that this must leave in doubt.
        self.victims: set[str] = set()
        self.cut_calls: set[str] = set()
        # The operator's decision on each unknown outcome.
        self.settled: dict[str, str] = {}

    def spawn(self, command: str, *options: str) -> Node:
        arguments = [command, "--store", self.postgres.url, *options]
        node = Node(f"{command}-{len(self.nodes)}", arguments, self.folder, self.environment)
        self.nodes.append(self.stack.enter_context(node))
        return node

    def spawn_server(self) -> Node:
        return self.spawn("serve", "--port", "0", "--max-runs", "0", "--max-rate", "100000")

    def spawn_worker(self) -> Node:
        return self.spawn("worker", "--max-runs", str(SLOTS))

    def start(self) -> None:
        """All at once, so that they race to create the tables."""
        servers = [self.spawn_server() for _ in range(2)]
        self.workers = [self.spawn_worker() for _ in range(WORKERS)]
        self.clients = [Client(server) for server in servers]
        for worker in self.workers:
            worker.wait_for("working")
        self.postgres.query(AUDIT)

    def wait(self, what: str, holds: Callable[[], object], pause: float = 0.05) -> None:
        deadline = time.monotonic() + PATIENCE
        while not holds():
            for node in (*self.workers, *(client.server for client in self.clients)):
                node.require_alive()
            require(time.monotonic() < deadline, f"waited {PATIENCE} s for {what}")
            time.sleep(pause)

    def submit(self, tags: list[str]) -> None:
        """The servers take turns, and every tenth message goes to both."""

        def send(number: int, tag: str) -> None:
            self.tasks[tag] = self.clients[number % 2].send(tag)
            if number % 10 == 0:
                require_equal(self.clients[1].send(tag), self.tasks[tag], f"the task of the repeated {tag}")

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(send, itertools.count(), tags))

    def submit_during(self, tags: list[str], fault: Callable[[], object]) -> None:
        """The fault strikes wherever runs and requests happen to be."""
        with ThreadPoolExecutor(1) as pool:
            calls, sending = len(self.till.calls), pool.submit(self.submit, tags)
            self.wait("calls", lambda: len(self.till.calls) >= calls + SLOTS or sending.done(), 0.005)
            fault()
            sending.result()

    def catch(self, tags: list[str]) -> list[Held]:
        """Returns once every run of every worker is held, and both servers stream each of them."""
        self.dam.close()
        self.submit(tags)
        self.wait("a full dam", lambda: len(self.dam.held) == WORKERS * SLOTS)
        for held in self.dam.held:
            self.subscribe(held.tag)
        return self.dam.held

    def subscribe(self, tag: str) -> None:
        self.streams += [(tag, client.subscribe(self.tasks[tag])) for client in self.clients]

    def strike(self, worker: Node, number: int, held: list[Held]) -> list[Held]:
        """Gives the worker's share of `held`."""
        worker.send_signal(number)
        self.victims.add(worker.name)
        own = [each for each in held if each.process == worker.name]
        self.cut_calls.update(each.tag for each in own if each.point.endswith("effect"))
        return own

    def replace_worker(self, held: list[Held]) -> None:
        worker = self.workers.pop(0)
        self.strike(worker, signal.SIGKILL, held)
        self.dam.dead.add(worker.name)
        self.dam.open()
        self.workers.append(self.spawn_worker())
        self.workers[-1].wait_for("working")

    def restart_postgres(self, mode: str, seconds: float = 0) -> None:
        self.postgres.stop(mode)
        self.dam.open()
        time.sleep(seconds)
        self.postgres.start()

    def state(self, tag: str) -> str:
        return self.clients[0].get(self.tasks[tag])["status"]["state"]

    def rows(self, tags: list[str]) -> list[list[str]]:
        ids = ", ".join(f"'{self.tasks[tag]}'" for tag in tags)
        return self.postgres.query(
            f"SELECT id, revision, holder FROM adl_runs WHERE id IN ({ids}) ORDER BY id"
        )

    def operate(self, *arguments: str) -> dict:
        return operate(self.folder, self.environment, *arguments, "--store", self.postgres.url)


def kill_a_worker_at_each_point(cluster: Cluster, tags: list[str]) -> None:
    cluster.replace_worker(cluster.catch(tags))


def kill_a_worker_in_full_flow(cluster: Cluster, tags: list[str]) -> None:
    cluster.submit_during(tags, lambda: cluster.replace_worker([]))


def restart_postgres_in_full_flow(cluster: Cluster, tags: list[str]) -> None:
    cluster.submit_during(tags, lambda: cluster.restart_postgres("fast"))


def crash_postgres_in_full_flow(cluster: Cluster, tags: list[str]) -> None:
    cluster.submit_during(tags, lambda: cluster.restart_postgres("immediate"))


def stall_a_worker_past_its_lease(cluster: Cluster, tags: list[str]) -> None:
    worker = cluster.workers[0]
    stalled = [each.tag for each in cluster.strike(worker, signal.SIGSTOP, cluster.catch(tags))]
    # The replies now wait in its sockets, so it wakes with something to write and with calls to make.
    cluster.dam.open()
    holders = {task: holder for task, _, holder in cluster.rows(stalled)}
    cluster.wait(
        "other workers to take over",
        lambda: all(holder != holders[task] for task, _, holder in cluster.rows(stalled)),
        0.5,
    )
    cluster.wait("those runs", lambda: all(cluster.state(tag) in (COMPLETED, ASKING) for tag in stalled))
    before = cluster.rows(stalled)
    worker.send_signal(signal.SIGCONT)
    cluster.wait(
        "the woken worker to give up its runs",
        lambda: {entry["run"] for entry in worker.events("warning")}.issuperset(holders),
    )
    require_equal(cluster.rows(stalled), before, "after the worker woke, the list of its former runs")


def stop_postgres_for_longer_than_a_lease(cluster: Cluster, tags: list[str]) -> None:
    cluster.catch(tags)
    cluster.restart_postgres("fast", LEASE_SECONDS + 2)


FAULTS = (
    kill_a_worker_at_each_point,
    restart_postgres_in_full_flow,
    kill_a_worker_in_full_flow,
    crash_postgres_in_full_flow,
    kill_a_worker_in_full_flow,
    stall_a_worker_past_its_lease,
    stop_postgres_for_longer_than_a_lease,
)
# Each fault's share must fill the dam.
FEWEST_RUNS = len(FAULTS) * WORKERS * SLOTS


def settle_unknown_outcomes(cluster: Cluster) -> None:
    """As an operator would: the shop's ledger says whether the call took effect."""
    busy = "SELECT 1 FROM adl_runs WHERE due IS NOT NULL OR held_until > 0 LIMIT 1"
    cluster.wait("the workers to run out of work", lambda: not cluster.postgres.query(busy), 0.5)
    paused = {task for (task,) in cluster.postgres.query("SELECT id FROM adl_runs WHERE status = 'paused'")}
    for tag in [tag for tag, task in cluster.tasks.items() if task in paused]:
        require_equal(cluster.state(tag), ASKING, f"the state of {tag}")
        items = cluster.operate("runs", "show", cluster.tasks[tag])["pending"]
        require_equal([item["kind"] for item in items], ["unknown-outcome"], f"what {tag} waits for")
        cluster.subscribe(tag)
        if f"buy {tag}" in cluster.shop.effects():
            decision = ("--answer", f"{items[0]['id']}={json.dumps(f'bought {tag}')}")
        else:
            decision = ("--approve", items[0]["id"])
        cluster.operate("resume", cluster.tasks[tag], *decision)
        cluster.settled[tag] = decision[0]


def only_cut_calls_were_in_doubt(cluster: Cluster) -> None:
    require_equal(cluster.cut_calls - {*cluster.settled}, set(), "the set of cut calls that did not pause")
    spared = [(tag, by) for tag, by in cluster.till.calls if by not in {*cluster.victims, "operator"}]
    require_equal([call for call in spared if call[0] in cluster.settled], [], "the list of needless doubts")
    require_equal({*cluster.settled.values()}, {"--answer", "--approve"}, "the set of decisions")


def each_run_ended_once(cluster: Cluster) -> None:
    statuses = cluster.postgres.query("SELECT status, count(*) FROM adl_runs GROUP BY status")
    require_equal(statuses, [["completed", str(len(cluster.tasks))]], "the count of each status")
    endings = [task for (task,) in cluster.postgres.query("SELECT id FROM endings")]
    require_equal(not_once(endings, [*cluster.tasks.values()]), {}, "the count of endings, where not 1,")
    logged = (entry for node in cluster.nodes for entry in node.events("run"))
    counts = Counter(entry["run"] for entry in logged if entry["status"] != "paused")
    require_equal([task for task, count in counts.items() if count > 1], [], "the list of runs logged twice")


def each_side_effect_happened_once(cluster: Cluster) -> None:
    expected = [f"buy {tag}" for tag in cluster.tasks]
    require_equal(not_once(cluster.shop.effects(), expected), {}, "the count of effects, where not 1,")
    calls = Counter(tag for tag, by in cluster.till.calls if by != "operator")
    require_equal([tag for tag, count in calls.items() if count > 1], [], "the list of calls sent twice")
    require_equal(cluster.model.faults, [], "the faults in requests to the model")


def both_servers_streamed_through_the_faults(cluster: Cluster) -> None:
    for tag, stream in cluster.streams:
        events = read_events(stream)
        require_equal(events[0]["task"]["id"], cluster.tasks[tag], f"in {events} the task")
        last = events[-1].get("statusUpdate", {}).get("status", {}).get("state")
        # A stream ends at a question, unless it began there.
        asks = tag in cluster.settled and events[0]["task"]["status"]["state"] != ASKING
        require_equal(last, ASKING if asks else COMPLETED, f"for {tag}, in {events} the last state")
        answers = [
            event["artifactUpdate"]["artifact"]["parts"] for event in events if "artifactUpdate" in event
        ]
        require_equal(answers, [] if asks else [[{"text": f"bought {tag}"}]], f"the answers for {tag}")


def an_old_and_a_new_server_answer_for_every_task(cluster: Cluster) -> None:
    cluster.clients[0].server.send_signal(signal.SIGKILL)
    cluster.clients[0] = Client(cluster.spawn_server())

    def compare(tag: str) -> None:
        new, old = (client.get(cluster.tasks[tag]) for client in cluster.clients)
        require_equal(new, old, f"from the new server, {tag}")
        require_equal(new["status"]["state"], COMPLETED, f"the state of {tag}")
        require_equal(new["artifacts"][0]["parts"], [{"text": f"bought {tag}"}], f"the answer for {tag}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(compare, cluster.tasks))
    for client in cluster.clients:
        require_equal(client.count("COMPLETED"), len(cluster.tasks), "the number of listed tasks")


def all_stop_cleanly(cluster: Cluster) -> None:
    for node in (*cluster.workers, *(client.server for client in cluster.clients)):
        require_equal(node.terminate(), 0, f"the exit code of {node.name}")
    require(
        not any(cluster.postgres.password in node.log() for node in cluster.nodes), "a log has the password"
    )


VERDICTS = (
    only_cut_calls_were_in_doubt,
    each_run_ended_once,
    each_side_effect_happened_once,
    both_servers_streamed_through_the_faults,
    an_old_and_a_new_server_answer_for_every_task,
    all_stop_cleanly,
)


def exercise(cluster: Cluster, runs: int, report: Report) -> None:
    tags = [f"order-{number}" for number in range(runs)]
    steps = [(Cluster.start, ())]
    steps += [(fault, (tags[index :: len(FAULTS)],)) for index, fault in enumerate(FAULTS)]
    for step, arguments in (*steps, (settle_unknown_outcomes, ())):
        with report.check(step.__name__.replace("_", " ")):
            step(cluster, *arguments)
        # Each builds on the one before.
        if report.failures:
            return
    for verdict in VERDICTS:
        with report.check(verdict.__name__.replace("_", " ")):
            verdict(cluster)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=1000, metavar="N", help=f"at least {FEWEST_RUNS} (1000)")
    runs = parser.parse_args().runs
    if runs < FEWEST_RUNS:
        parser.error(f"--runs must be at least {FEWEST_RUNS}")
    exit_on_sigterm()
    report, started = Report(), time.monotonic()
    report.scope = "cluster"
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        cluster = Cluster(Path(folder).resolve(), stack)
        exercise(cluster, runs, report)
        for node in cluster.nodes if report.failures else ():
            unusual = [line for line in node.log().splitlines() if '"level":"info"' not in line]
            if unusual:
                report.note(node.name, tail("\n".join(unusual), 10))
        decisions = Counter(cluster.settled.values())
        print(
            f"\n{len(cluster.tasks):,} runs, {len(cluster.shop.effects()):,} side effects and "
            f"{len(cluster.streams)} streams in {time.monotonic() - started:.0f} s. Of the unknown outcomes, "
            f"{decisions['--answer']} had taken effect and {decisions['--approve']} had not."
        )
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
