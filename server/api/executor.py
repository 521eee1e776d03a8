"""graphql-core's executor, with an end to how much it resolves."""

from typing import Any

from graphql import GraphQLError, GraphQLObjectType
from graphql.execution import executor
from graphql.execution.collect_fields import GroupedFieldSet
from graphql.pyutils import Path

from server.api import limits
from server.api.errors import ErrorCode


class Executor(executor.Executor[Any]):
    resolved = 0

    def execute_fields(
        self,
        parent_type: GraphQLObjectType,
        source_value: Any,
        path: Path | None,
        grouped_field_set: GroupedFieldSet,
        position_context: Any,
    ) -> Any:
        # The estimate of a query's cost has to guess at the length of lists without pages.
        self.resolved += len(grouped_field_set)
        if self.resolved > limits.RESOLVED:
            message = f"The answer would have more than {limits.RESOLVED} fields."
            raise GraphQLError(message, extensions={"code": ErrorCode.TOO_COMPLEX})
        return super().execute_fields(
            parent_type, source_value, path, grouped_field_set, position_context
        )
