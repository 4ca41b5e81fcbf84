"""What the desk says when it understands a command and cannot carry it out."""

from sayso import SaysoError


class RefusalError(SaysoError):
    """Nothing was changed. The interpreter gives the message as the answer."""
