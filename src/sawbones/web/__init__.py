"""The server: it hosts the page for the GM and the phones, and has the HTTP API."""
