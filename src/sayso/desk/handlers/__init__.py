"""A function for each of the 15 intents. Each returns its answer, or raises a RefusalError."""

import sayso
from sayso.desk.handlers import charting, trading, watching
from sayso.desk.workspace import Workspace


def interpreter_for(model: sayso.Model, desk: Workspace, patience: float) -> sayso.Interpreter:
    """A question can be answered for `patience` seconds."""
    interpreter = sayso.Interpreter(model, expires_after=patience)
    for handlers in (trading, charting, watching):
        handlers.register(interpreter, desk)
    return interpreter
