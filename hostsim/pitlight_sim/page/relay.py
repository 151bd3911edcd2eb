"""Joins a page's link to a process of its own: a line for each message, either way."""

import asyncio
import contextlib
from asyncio.subprocess import PIPE
from collections.abc import Sequence

from aiohttp import WSMsgType, web

_LONGEST_LINE_BYTES = 16_000_000


async def _feed(link: web.WebSocketResponse, lines: asyncio.StreamReader) -> None:
    with contextlib.suppress(ConnectionError):
        async for line in lines:
            await link.send_str(line.decode())
    await link.close()


async def join(link: web.WebSocketResponse, command: Sequence[str]) -> None:
    """Relays until either side ends. The process has its own session, so Ctrl-C passes it by."""
    process = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_LINE_BYTES, start_new_session=True
    )
    assert process.stdin and process.stdout
    feeding = asyncio.create_task(_feed(link, process.stdout))
    try:
        with contextlib.suppress(ConnectionError):
            async for received in link:
                text = received.data if received.type is WSMsgType.TEXT else ""
                process.stdin.write(text.replace("\n", " ").encode() + b"\n")
                await process.stdin.drain()
    finally:
        feeding.cancel()
        await asyncio.wait([feeding])
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()
