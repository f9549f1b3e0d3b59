"""A server's tables without SSH, and the folders that releases have written."""

import shutil
from contextlib import closing

from tests.support.games import ROOT
from tests.support.ssh import write_key
from tui.hosting.store import Store

STORED = ROOT / "tests" / "hosting" / "stored"


class Visitor:
    def __init__(self, registry, name):
        self.account, self.dismissed = registry.account(f"key of {name}", name), []
        self.dismiss = self.dismissed.append


def stored_tables(folder):
    with closing(Store(folder / "server.db")) as store:
        return store.tables()


def copy_stored(release, folder):
    """With the host key that it had, which is made again from its name."""
    shutil.copytree(STORED / release, folder)
    write_key(folder / "host_key", "host")
    (folder / "host_key.pub").unlink()
    return folder
