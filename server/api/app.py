"""The HTTP server's routes."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route, WebSocketRoute

from club.club import Club
from server.api import mail_pages, metrics, pages, probes
from server.api.envelope import Envelope
from server.api.game_files import GameFiles
from server.api.over_http import GraphQLOverHttp
from server.api.over_websocket import GraphQLOverWebSocket
from server.api.schema.build import build_schema
from server.api.service import Service


def create_app(club: Club, is_stopping: Callable[[], bool] = lambda: False) -> Starlette:
    service = Service(club, build_schema())
    # Any page may call, as there are no cookies: it can use only a token that it was given.
    any_origin = [
        Middleware(
            CORSMiddleware,
            allow_origins=["*"],
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "X-Request-Id", "Content-Disposition"],
            max_age=7200,
        )
    ]
    graphql = GraphQLOverHttp(service)
    app = Starlette(
        routes=[
            Route("/graphql", graphql, methods=["GET", "POST", "OPTIONS"], middleware=any_origin),
            WebSocketRoute("/graphql", GraphQLOverWebSocket(service)),
            *GameFiles(club, service.rate_limits).routes(any_origin),
            *probes.routes(club, is_stopping),
            *metrics.routes(club, service.metrics),
            *mail_pages.routes(club),
            *pages.routes(club),
        ],
        middleware=[Middleware(Envelope)],
    )
    app.state.service = service
    return app
