"""The live table: an HTTP API, and pages that the server draws and streams."""
