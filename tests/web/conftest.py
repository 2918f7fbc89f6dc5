from tests.page.conftest import file, server

__all__ = ["file", "server"]
