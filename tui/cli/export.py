"""`export`: prints a save for sharing, or a web page that holds it."""

import sys
from argparse import Namespace

from saves import sharing
from tui.cli.positions import load, seat_of


def export(args: Namespace) -> None:
    save = load(args.save)
    save.require_whole()
    data = sharing.export(save, seat := seat_of(save, args.seat), full=args.full)
    if args.html:
        from tui.web.page import web_page  # It draws with the panels, which are slow to import.

        data = web_page(data, seat)
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
