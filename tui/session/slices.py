"""Long work that must stall no screen and no server."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager

Turn = Callable[[], AbstractAsyncContextManager[None]]
_SLICE_SECONDS = 0.01


async def in_slices(work: Iterator[float], turn: Turn) -> AsyncIterator[float]:
    """Does it in a thread, and passes on its progress. Each slice waits for its `turn`."""

    def one_slice() -> float | None:
        stop = time.monotonic() + _SLICE_SECONDS
        return next((progress for progress in work if time.monotonic() > stop), None)

    while True:
        async with turn():
            progress = await asyncio.to_thread(one_slice)
        if progress is None:
            return
        yield progress
