"""The networks of the two papers: question intent, and the command interpreter."""
