"""From text to action: questions, confirmations, and the functions that carry commands out."""

from sayso.interpreter.dialogue import Dialogue
from sayso.interpreter.interpreter import Interpreter
from sayso.interpreter.reply import Command, Reply

__all__ = ["Command", "Dialogue", "Interpreter", "Reply"]
