"""The tables of figures and prices in docs/electronics.md."""

from pitlight.board import full
from pitlight_hardware.circuits import power, prices, settling
from pitlight_hardware.dimensions import ADC_ERROR_MT
from pitlight_hardware.page_tables import Rows, filled


def _currents() -> Rows:
    typical, most = power.dark_loads_ma(power.SENSOR_TYPICAL_MA), power.dark_loads_ma()
    for loads in (typical, most):
        loads[f"**left for light, of {power.PORT_MA}**"] = power.PORT_MA - sum(loads.values())
    yield "load", "mA, typical sensors", "mA, sensors at their maximum"
    yield from ((name, f"{typical[name]:.0f}", f"{most[name]:.0f}") for name in most)


def _margins() -> Rows:
    rows = (
        ("supply at the farthest LED", power.farthest_led_v(), "V", power.LED_LOWEST_V),
        ("false field from the LEDs' current", power.light_error_mt(), "mT", ADC_ERROR_MT),
        ("inrush", power.inrush_ma(), "mA", round(power.light_allowance_ma())),
        ("heat in the regulator", power.regulator_heat_w(), "W", power.REGULATOR_MOST_W),
        ("a column settles", settling.column_settle_us(), "us", full.COLUMN_SETTLE_US),
        ("a dead sensor's column empties", settling.dead_column_us(), "us", full.SENSOR_WAKE_US),
    )
    yield "worst case", "calculated", "limit"
    for what, value, unit, limit in rows:
        yield what, f"{value:.3g} {unit}", f"{limit} {unit}"


def _prices() -> Rows:
    yield "item", "order", "count", "$ each", "$", "source"
    for i in prices.priced_items():
        yield i.what, i.order_number, i.quantity, f"{i.unit_usd:g}", f"{i.total_usd:.2f}", i.source
    yield "**total**", "", "", "", f"**{prices.total_usd():.2f}**", ""


def with_current_tables(page: str) -> str:
    return filled(page, {"currents": _currents, "margins": _margins, "prices": _prices})
