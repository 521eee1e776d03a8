"""The host's settings. Each field is the environment variable GONIEC_<NAME>."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

DAY = 86400


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    data_dir: Path
    redis_url: str = field(repr=False)
    secret: str = field(repr=False)
    wait_for_replicas: int = 0

    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str = "http://127.0.0.1:8000"
    trusted_proxies: tuple[str, ...] = ()
    metrics_token: str | None = field(default=None, repr=False)

    smtp_url: str | None = field(default=None, repr=False)
    inbound_url: str | None = field(default=None, repr=False)
    mail_address: str = "goniec@localhost"
    mail_separator: str | None = "+"  # None for a mailbox without subaddresses
    mail_grace_seconds: float = 120

    min_seconds_per_move: int = 3600
    min_outage_seconds: float = 60
    vacation_days: int = 30
    invitation_days: int = 14
    rate_limits: bool = True
    open_sign_up: bool = True

    @property
    def mail_domain(self) -> str:
        return self.mail_address.rpartition("@")[2]

    @property
    def polls_mailbox(self) -> bool:
        return (self.inbound_url or "").startswith("imap")

    @property
    def links_work(self) -> bool:
        """False if the links in real mail would lead to the reader's own machine."""
        host = urlsplit(self.public_url).hostname or ""
        try:
            is_local = ip_address(host).is_loopback or ip_address(host).is_unspecified
        except ValueError:
            is_local = host.rpartition(".")[2] == "localhost"
        return self.smtp_url is None or not is_local
