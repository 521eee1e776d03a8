"""Putting the schema together."""

import inspect
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any

import strawberry
from graphql import GraphQLInputObjectType, GraphQLObjectType, GraphQLSchema, print_schema
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.schema_converter import GraphQLCoreConverter

from engine.games import GAMES
from server.api.schema.events import COMMON_EVENTS
from server.api.schema.games import exposure_of
from server.api.schema.instants import DATE_TIME
from server.api.schema.mutations.root import Mutation
from server.api.schema.query import Query
from server.api.schema.subscriptions import Subscription


@cache
def build_schema() -> strawberry.Schema:
    schema = strawberry.Schema(
        query=Query,
        mutation=Mutation,
        subscription=Subscription,
        types=[*COMMON_EVENTS.values(), *(t for game in GAMES for t in exposure_of(game).types)],
        config=StrawberryConfig(scalar_map={datetime: DATE_TIME}),
    )
    _mark_one_of(schema._schema)
    _call_directly(schema._schema)
    return schema


def schema_text() -> str:
    return print_schema(build_schema()._schema) + "\n"


def _mark_one_of(schema: GraphQLSchema) -> None:
    """Strawberry keeps this to itself, but graphql-core prints the schema and checks variables."""
    for kind in schema.type_map.values():
        if isinstance(kind, GraphQLInputObjectType):
            kind.is_one_of = kind.extensions[GraphQLCoreConverter.DEFINITION_BACKREF].is_one_of


def _call_directly(schema: GraphQLSchema) -> None:
    """Strawberry makes an `Info` and converts arguments for each field. Most need neither."""
    for kind in schema.type_map.values():
        for field in kind.fields.values() if isinstance(kind, GraphQLObjectType) else ():
            declared = field.extensions.get(GraphQLCoreConverter.DEFINITION_BACKREF)
            if declared is None or declared.is_subscription:
                continue
            if declared.base_resolver is None:
                field.resolve = _attribute(declared.python_name)
            elif list(inspect.signature(declared.base_resolver.wrapped_func).parameters) == [
                "self"
            ]:
                field.resolve = _method(declared.base_resolver.wrapped_func)


def _attribute(name: str) -> Callable[[Any, Any], Any]:
    return lambda source, _: getattr(source, name)


def _method(method: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda source, _: method(source)
