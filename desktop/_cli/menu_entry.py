"""The command that adds the Linux menu entry."""

from argparse import Namespace

from desktop._menu_entry import add_menu_entry


def run_menu(_arguments: Namespace) -> None:
    print(add_menu_entry())
