"""Prometheus metrics for this process. No label holds anything that a client typed."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, text: str, *labels: str) -> Counter:
            return Counter(name, text, labels, namespace="housepoker", registry=registry)

        def gauge(name: str, text: str) -> Gauge:
            return Gauge(name, text, namespace="housepoker", registry=registry)

        self.requests = counter("requests", "HTTP requests answered.", "route", "status")
        self.refusals = counter("refusals", "Requests and messages refused.", "code")
        self.rounds = counter("rounds", "Rounds that this process ended.")
        self.timeouts = counter("timeouts", "Waits that ran out.")
        self.commits = counter("commits", "Transactions written.")
        self.sockets = gauge("sockets", "Open WebSockets.")
        self.database_up = gauge("database_up", "Whether the database answered the last look.")
        self.action_seconds = Histogram(
            "housepoker_action_seconds",
            "From an action's arrival until it is on disk.",
            buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
            registry=registry,
        )
