"""A model over HTTP. `guards` and `serving` suit any ASGI application."""
