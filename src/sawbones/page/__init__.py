"""The page, and the handler behind it. Nothing here knows a web server or a thread."""
