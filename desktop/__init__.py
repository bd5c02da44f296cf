"""The application. Only the names in `__all__` are public; every submodule is internal."""

from collections.abc import Sequence

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `feuillet` command with these arguments (by default the process's) and return its status."""
    from desktop._cli.main import run

    return run(argv)
