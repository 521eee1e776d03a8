"""The `DateTime` scalar."""

from datetime import UTC, datetime
from typing import overload

import strawberry
from graphql import GraphQLError


@overload
def instant(seconds: float) -> datetime: ...
@overload
def instant(seconds: None) -> None: ...
def instant(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def _write(value: datetime) -> str:
    return value.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _read(text: object) -> datetime:
    try:
        value = datetime.fromisoformat(text) if isinstance(text, str) else None
        if value and value.tzinfo:
            return value.astimezone(UTC).replace(microsecond=value.microsecond // 1000 * 1000)
    except (ValueError, OverflowError):
        pass
    raise GraphQLError("A DateTime is written like 2027-02-01T12:00:00Z, with its time zone.")


DATE_TIME = strawberry.scalar(
    name="DateTime",
    description="An instant, ISO 8601, in UTC: `2027-02-01T12:00:00.000Z`. Input may have any "
    "offset.",
    serialize=_write,
    parse_value=_read,
)
