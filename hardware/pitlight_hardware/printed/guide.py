"""The tables in docs/build.md."""

from pitlight import colours, games
from pitlight_hardware import cost
from pitlight_hardware import dimensions as size
from pitlight_hardware.circuits.prices import Item
from pitlight_hardware.kit import kit, needs
from pitlight_hardware.page_tables import Rows, filled
from pitlight_hardware.printed import case, fit, flux, overlay, pieces, sight
from pitlight_hardware.printed.part import Part


def _priced(item: Item) -> tuple[object, ...]:
    return item.what, item.quantity, f"{item.unit_usd:.5g}", f"{item.total_usd:.2f}", item.source


def _prices() -> Rows:
    further, total_usd = cost.further_overlays(), cost.total_usd()
    yield "item", "count", "$ each", "$", "source"
    yield from map(_priced, cost.priced_items())
    yield "**one board, all the pieces and one overlay**", "", "", f"**{total_usd:.2f}**", ""
    yield _priced(further)
    yield "with every overlay", "", "", f"{total_usd + further.total_usd:.2f}", ""


def _link(part: Part) -> str:
    return f"[{part.name}](../hardware/printed/{part.file_name})"


def _case() -> Rows:
    yield "file", "print", "size, mm", "grams in all"
    for part in case.parts():
        extent = " x ".join(f"{mm:.0f}" for mm in part.on_bed().bounding_box()[3:])
        yield _link(part), part.count, extent, f"{part.grams():.0f}"


def _kit() -> Rows:
    yield "file", "print", "pole", "head", *(games.module(name).TITLE for name in games.names())
    for colour, part in zip(kit(), pieces.parts(), strict=False):
        head = f"{pieces.LOBES[colour]} lobes" if pieces.LOBES[colour] else "round"
        used = (needs(name)[colour] or "" for name in games.names())
        yield _link(part), f"**{part.count}**", colours.POLES[colour], head, *used


def _stops() -> Rows:
    yield "part", "once this height is printed", "do this"
    yield "jig, pieces", f"{pieces.PAUSE_MM:.1f} mm", "pause and load the magnets"
    yield from (("overlay", f"{mm:.1f} mm", step) for mm, step in overlay.print_steps())


def _flux() -> Rows:
    worst = max(flux.enclosed_index(pieces.piece(colour)) for colour in kit())
    larger = flux.enclosed_index(pieces.piece(colours.WHITE), diameter_mm=5)
    yield "magnet", f"calculated flux index (the toy limit is {flux.TOY_LIMIT:g})"
    yield "sealed in a piece", f"{worst:.0f}"
    yield "loose, or out of a broken piece", f"**{flux.bare_index():.0f}**"
    yield "a 5 x 2 mm magnet in a piece: never substitute one", f"**{larger:.0f}**"


def _play() -> Rows:
    yield "fit", "lets a piece stray, mm"
    yield from ((name, f"{mm:.2f}") for name, mm in fit.PLAY_MM.items())
    yield f"**in all**, of {size.DIMPLE_TOLERANCE_MM} allowed", f"{sum(fit.PLAY_MM.values()):.2f}"


def _sight() -> Rows:
    yield "seat", "pieces", "sitting still", f"leaning up to {sight.LEAN_MM:g} mm aside"
    for seat, seats, stack in (
        ("any side", sight.SIDES, 1),
        ("any side", sight.SIDES, sight.TALLEST_STACK),
        ("far left corner", sight.FAR_LEFT, 1),
    ):
        least = (
            min(sight.least_seen(name, seats, stack, lean_mm) for name in games.names())
            for lean_mm in (0, sight.LEAN_MM)
        )
        piled = "one in every dimple" if stack == 1 else f"stacks of {stack} wherever allowed"
        yield seat, piled, *(f"{100 * share:.0f} %" for share in least)


TABLES = {
    "flux": _flux,
    "prices": _prices,
    "case": _case,
    "kit": _kit,
    "stops": _stops,
    "play": _play,
    "sight": _sight,
}


def with_current_tables(page: str) -> str:
    return filled(page, TABLES)
