"""Sawbones in a browser alone: the page's handler in a web worker, on Pyodide."""
