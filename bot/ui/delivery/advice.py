"""What to tell a person when something other than their request was at fault."""

from enum import Enum

from bot.engine.base.words import sentences, tr, tr_later
from bot.store.errors import StoreError
from bot.ui.delivery import failures


class Obstacle(Enum):
    """What keeps the bot from posting in a channel, and how to clear it."""

    NOT_IN_SERVER = tr_later(
        "I was installed without the “bot” scope, which I need to keep one tidy board and to ping "
        "players. Ask a server admin to invite me with the link from my host."
    )
    NOT_IN_THREAD = tr_later(
        "I must be a member of this private thread to keep one tidy board and to ping players. "
        "To add me, mention me here."
    )
    CHANNEL_PERMISSIONS = tr_later(
        "I need View Channel and Send Messages here to keep one tidy board and to ping players. "
        "Ask a server admin."
    )
    VOICE_PERMISSIONS = tr_later(
        "I need View Channel, Connect and Send Messages here to keep one tidy board and to ping "
        "players. Ask a server admin."
    )
    THREAD_PERMISSIONS = tr_later(
        "I need View Channel and Send Messages in Threads here to keep one tidy board and to ping "
        "players. Ask a server admin."
    )


def about_access(obstacle: Obstacle) -> str:
    return sentences(tr("Play goes on."), tr(obstacle.value))


def about_board(failure: Exception, obstacle: Obstacle, *, saved: bool) -> str:
    """Tell the person why the board could not be shown, and what to do."""
    code = failures.code_of(failure)
    if code in failures.BLOCKED_BY_AUTOMOD:
        cause = tr(
            "AutoMod blocked the board. Change the name or note it objects to, or /init undo."
        )
    elif code == failures.LOCKED_THREAD:
        cause = tr("This thread is locked. Ask a moderator to unlock it, then use /init show.")
    elif isinstance(failure, failures.NoAccess):
        cause = sentences(tr(obstacle.value), tr("/init show brings up the board."))
    else:
        cause = tr("Discord did not take the new board. /init show brings it up.")
    return sentences(tr("That is saved."), cause) if saved else cause


def about_error(error: Exception, saved: str | None) -> str:
    """Tell the person of an unexpected error. `saved` is what had been committed, if anything."""
    if isinstance(error, StoreError):
        # To try again after a commit would do it twice.
        cause = (
            tr("Try again, or tell the bot's host: {error}", error=error)
            if saved is None
            else tr("Tell the bot's host: {error}", error=error)
        )
    elif not isinstance(error, failures.FAILURES):
        cause = tr("Something went wrong on my side, and it is in the host's log.")
    elif failures.code_of(error) == failures.UPLOADS_LIMITED:
        cause = tr("Discord has limited file uploads in this server, so I cannot send the file.")
    else:
        cause = tr("Discord did not take my answer.")
    if saved is None:
        return sentences(tr("Nothing was changed."), cause)
    return "\n".join(
        [
            tr("That is saved: {saved}", saved=saved),
            sentences(tr("What came after it failed."), cause),
        ]
    )
