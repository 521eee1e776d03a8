from tests.support.http import site

__all__ = ["site"]
