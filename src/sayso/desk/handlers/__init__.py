"""A function for each intent. Each returns its answer or its plan, or raises a RefusalError."""

import sayso
from sayso.desk.commands import Commands
from sayso.desk.handlers import alerting, charting, helping, ordering, trading, watching
from sayso.desk.workspace import Workspace


def commands_for(model: sayso.Model, desk: Workspace, patience: float) -> Commands:
    """A question can be answered for `patience` seconds."""
    commands = Commands(model, patience)
    for handlers in (trading, ordering, charting, watching, alerting):
        handlers.register(commands, desk)
    helping.register(commands)
    return commands
