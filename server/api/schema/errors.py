"""Refusals, which a player reads, and bad requests, which a programmer reads."""

from graphql import GraphQLError

from club.present.words import Language
from club.refusal import Code, Refusal
from server.api.errors import ErrorCode
from server.api.schema.declaring import about, enumeration, output

enumeration(
    Code,
    "UserErrorCode",
    "Why something was refused.",
    UNAUTHENTICATED="The request has no good token.",
    FORBIDDEN="This player, or this token, may not do that.",
    NOT_FOUND="There is no such thing, or the viewer may not see it.",
    INVALID_INPUT="A value is malformed or out of range.",
    UNREADABLE_MOVE="The text is not shaped like a move.",
    ILLEGAL_MOVE="The move breaks a rule.",
    AMBIGUOUS_MOVE="The text fits several legal moves, which are given as suggestions.",
    TURN_CLOSED="The turn has been answered, or has run out of time.",
    CONFLICT="It cannot be done as things now stand.",
    RATE_LIMITED="It has been done too often. The message says how long to wait.",
    UNAVAILABLE="The server cannot do it just now. Send the same request again.",
)


@output
class UserError:
    """An expected refusal. Nothing was changed, though after UNAVAILABLE that is not known."""

    code: Code = about("For programs, which should never parse the message.")
    message: str = about("For the player, in their language. For a move, it teaches the rule.")
    field: list[str] = about('The path to the value at fault, such as `["input", "move"]`, if any.')
    suggestions: list[str] = about(
        "What the player may have meant, such as the full paths of an ambiguous capture."
    )


def user_errors(refusal: Refusal, language: Language, *within: str) -> list[UserError]:
    error = UserError(
        code=refusal.code,
        message=refusal.message(language),
        field=[*within, refusal.field] if refusal.field else [],
        suggestions=list(refusal.suggestions),
    )
    return [error]


def request_error(message: str, code: ErrorCode = ErrorCode.BAD_REQUEST) -> GraphQLError:
    return GraphQLError(message, extensions={"code": code})
