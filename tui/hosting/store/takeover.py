"""The tables of a folder that version 1.0.0 wrote, where CODE.json or CODE.closed has the seats.

Those files are only read. Their `started` and `over` are passed over: they can be wrong after a
full disk or a kill, and the saves show both.
"""

from collections.abc import Collection
from pathlib import Path

import msgspec

from core.games import GAMES
from tui.hosting.host_log import log
from tui.hosting.store.database import Store
from tui.hosting.store.entries import Credential, Member, SeatRecord, TableRecord, first_id_of


class _Chair(msgspec.Struct):
    name: str
    bot: bool = False
    key: str = ""


class _Seating(msgspec.Struct):
    format: int
    game: str
    maker: str
    chairs: list[_Chair]
    stand_ins: set[int] = set()
    rematch: str = ""


def take_over(folder: Path, store: Store, known: Collection[str]) -> list[TableRecord]:
    """Stores, in one transaction, the tables whose codes are not yet `known`."""
    stored = {credential.digest: credential.player for credential in store.credentials()}
    names = dict[str, str]()
    tables = dict[str, TableRecord]()

    def player_of(key: str, name: str) -> str:
        if key not in stored:
            names[key] = name or names.get(key, "")
        return stored.get(key) or first_id_of(key)

    # A race could leave both files for one table. It was open in 1.0.0, and so it stays.
    for path in (*folder.glob("*.json"), *folder.glob("*.closed")):
        code = path.stem.partition("-")[0]
        if code in known or code in tables:
            continue
        try:
            old = msgspec.json.decode(path.read_bytes(), type=_Seating)
            created = path.stat().st_mtime
            if old.format != 1 or old.game not in GAMES:
                raise ValueError("it is from a newer jungletable")
        except (OSError, ValueError, RecursionError) as error:
            log.error("%s is passed over: %s", path, error)
            continue
        seats = tuple(
            SeatRecord(
                c.name, c.bot, player_of(c.key, c.name) if c.key else None, n in old.stand_ins
            )
            for n, c in enumerate(old.chairs, 1)
        )
        maker = player_of(old.maker, "")
        closed = path.suffix == ".closed"
        tables[code] = TableRecord(
            code, old.game, maker, created, seats, closed, old.rematch or None
        )
    if tables:
        players = [Member(first_id_of(key), name) for key, name in names.items()]
        keys = [Credential("key", key, first_id_of(key)) for key in names]
        store.write([*players, *keys, *tables.values()])
        log.info("took over %d tables of version 1.0.0", len(tables))
    return list(tables.values())
