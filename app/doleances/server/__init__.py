"""The HTTP API, and the server that carries it and the pages."""
