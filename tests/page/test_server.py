"""`pitlight sim` as a process: whom it answers, what it refuses and what it keeps."""

import asyncio
import contextlib
import signal
import socket

import aiohttp
import pytest

from pitlight_sim.page import server
from pitlight_sim.page.live import LiveBoard
from pitlight_sim.simulation import Simulation
from pitlight_tools.main import main
from support.sim import running_sim

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running_sim(tmp_path_factory.mktemp("data")) as address:
        yield address


def status(url, **headers):
    async def get():
        async with aiohttp.ClientSession() as client, client.get(url, headers=headers) as reply:
            return reply.status

    return asyncio.run(get())


@contextlib.asynccontextmanager
async def link_to(address, **options):
    async with (
        asyncio.timeout(600),
        aiohttp.ClientSession() as client,
        client.ws_connect(address + "link", **options) as link,
    ):
        yield link


async def until(link, test):
    parts = {}
    async for message in link:
        parts |= message.json()
        with contextlib.suppress(KeyError):
            if test(parts):
                return parts
    raise ConnectionError("the link closed")


def let_a_start(folder):
    folder.mkdir(exist_ok=True)
    assert main(["config", "--data", str(folder), "mancala.starts=a"]) == 0


def test_only_the_pages_own_host_and_origin_are_answered(address):
    port = address.split(":")[2].strip("/")
    assert address.startswith("http://127.0.0.1:")
    assert status(address) == status(address, Host=f"localhost:{port}") == 200
    assert status(address, Host=f"board.invalid:{port}") == 403
    for origin in ("http://board.invalid", "null", f"http://127.0.0.1:{int(port) + 1}"):
        assert status(address, Origin=origin) == 403

    async def knock():
        async with link_to(address, origin="http://board.invalid"):
            pass

    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        asyncio.run(knock())


def test_only_the_pages_own_files_are_served(address):
    assert status(address + "main.js") == 200
    assert status(address + "..%2Fserver.py") == status(address + "nothing.js") == 404


def test_bad_messages_get_a_notice_and_a_huge_one_closes_only_its_link(address):
    async def talk():
        async with link_to(address) as link:
            await link.send_bytes(b"\xff")
            await until(link, lambda parts: "not JSON" in parts["notice"]["text"])
            await link.send_json({"type": "touch", "place": 200})
            await until(link, lambda parts: "no place number 200" in parts["notice"]["text"])
            await link.send_str("x" * 10_000)
            with pytest.raises(ConnectionError):
                await until(link, lambda _: False)
        async with link_to(address) as link:
            await until(link, lambda parts: parts["controls"]["powered"])

    asyncio.run(talk())


def test_the_last_game_and_its_pieces_come_back_in_the_next_run(tmp_path):
    def places(parts):
        return sorted(piece["place"] for piece in parts["pieces"]["board"])

    async def play(address):
        async with link_to(address) as link:
            await link.send_json({"type": "overlay", "name": "mancala"})
            await link.send_json({"type": "new-game", "players": 2, "sure": True})
            for place in range(2, 7):
                tap = {"type": "tap", "place": place, "colour": 0, "scoop": True, "all": False}
                await link.send_json(tap)
            return places(await until(link, lambda parts: 6 in places(parts)))

    async def look(address):
        async with link_to(address) as link:
            return await until(link, lambda parts: parts["controls"]["powered"])

    let_a_start(tmp_path)
    with running_sim(tmp_path, "cover-21") as address:
        before = asyncio.run(play(address))
    with running_sim(tmp_path) as address:
        parts = asyncio.run(look(address))
    assert places(parts) == before and len(before) == 48
    assert "to play" in parts["screen"]["text"]


@pytest.mark.needs("pico-image")
def test_the_same_page_plays_on_the_emulated_chip_and_its_game_is_kept(tmp_path):
    async def play(address):
        async with link_to(address) as link:
            await link.send_json({"type": "new-game", "players": 2, "sure": True})
            for place in range(2, 7):
                tap = {"type": "tap", "place": place, "colour": 0, "scoop": True, "all": False}
                await link.send_json(tap)
                if place == 2:
                    await until(link, lambda parts: "Drop one in each" in parts["screen"]["text"])
            await until(link, lambda parts: not parts["pieces"]["hand"])

    async def look(address):
        async with link_to(address) as link:
            return await until(link, lambda parts: parts["controls"]["powered"])

    let_a_start(tmp_path / "chip")
    with running_sim(tmp_path, "mancala", "--chip") as address:
        asyncio.run(play(address))
    with running_sim(tmp_path, "--chip") as address:
        assert "A 1 B 0" in asyncio.run(look(address))["screen"]["text"]
    assert not (tmp_path / "board").exists()


@pytest.mark.needs("pico-image")
def test_more_saves_than_the_chip_has_room_for_get_one_line(tmp_path, capsys):
    (tmp_path / "chip/board").mkdir(parents=True)
    (tmp_path / "chip/board/000001-mancala.game").write_bytes(bytes(1_000_000))
    assert main(["sim", "--chip", "--port", "0", "--no-browser", "--data", str(tmp_path)]) == 2
    assert "more than the chip has room for" in capsys.readouterr().err


def test_a_fault_in_the_firmware_is_told_and_the_game_resumes(capsys):
    simulation = Simulation()

    async def play(listener):
        serving = asyncio.create_task(server.serve(LiveBoard(simulation, "mancala"), listener))
        async with link_to(server.address_of(listener)) as link:
            await until(link, lambda parts: parts["controls"]["powered"])
            simulation.rig.app.tick = lambda: 1 / 0
            await until(link, lambda parts: "ZeroDivisionError" in parts["notice"]["text"])
            await until(link, lambda parts: parts["lights"])
        serving.cancel()
        await asyncio.wait([serving])

    with server.listen(0) as listener:
        asyncio.run(play(listener))
    assert simulation.show()["board"] == "ready" and "Traceback" in capsys.readouterr().err


@pytest.mark.parametrize("inherited", [signal.default_int_handler, signal.SIG_IGN])
def test_a_stop_that_comes_at_once_is_clean(tmp_path, inherited):
    """A script's `pitlight sim &` starts with Ctrl-C ignored."""
    usual = signal.signal(signal.SIGINT, inherited)
    try:
        with running_sim(tmp_path) as address:
            assert address
    finally:
        signal.signal(signal.SIGINT, usual)


def test_a_busy_port_or_an_unknown_game_gets_one_line(tmp_path, capsys):
    words = ["sim", "--no-browser", "--data", str(tmp_path)]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main([*words, "--port", str(taken.getsockname()[1])]) == 2
    assert main([*words, "--port", "70000"]) == main([*words, "chess"]) == 2
    busy, too_high, unknown = capsys.readouterr().err.splitlines()
    assert "--port" in busy and "65535" in too_high and "chess" in unknown
