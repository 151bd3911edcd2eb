from dataclasses import replace

import pytest

from pitlight.board import full
from pitlight.board.full import TILE_SIDE
from pitlight.grid import CELLS, SIDE, block, cell
from pitlight_hardware.circuits import parts
from pitlight_hardware.dimensions import LED_OFFSET_MM, PITCH_MM
from pitlight_hardware.mounting import CABLES, Socket
from support.joined_boards import JoinedBoards

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def boards():
    return JoinedBoards()


def scan(boards):
    """For each cell that the firmware means to read, the cells that answer."""
    for _ in range(24):
        boards.pulse(full.ROW_CLOCK_PIN)
    heard = {}
    for row in range(SIDE):
        boards.drive(full.ROW_DATA_PIN, row == 0)
        boards.pulse(full.ROW_CLOCK_PIN)
        boards.pulse(full.ROW_LATCH_PIN)
        assert len(boards.awake_sensors()) <= SIDE
        for column in range(SIDE):
            chip, select = divmod(column, TILE_SIDE)
            for bit, pin in enumerate(full.MUX_SELECT_PINS):
                boards.drive(pin, select >> bit & 1)
            sensors = boards.sensors_heard(full.MUX_OUTPUT_PINS[chip])
            heard[cell(column, row)] = [boards.cell(sensor) for sensor in sensors]
    return heard


def lights(boards):
    return [[boards.cell(led) for led in boards.led_chain(pin)] for pin in full.LED_PINS]


def meant_lights():
    return [[full.led_cell(chain, i) for i in range(full.LEDS_PER_CHAIN)] for chain in range(3)]


def test_each_reading_comes_from_its_own_cell_alone():
    assert scan(JoinedBoards()) == {index: [index] for index in range(CELLS)}


def test_each_led_lights_its_own_cell(boards):
    assert lights(boards) == meant_lights()
    assert sorted(index for chain in lights(boards) for index in chain) == list(range(CELLS))


@pytest.mark.parametrize(("kind", "offset"), [(parts.SENSOR, (0, 0)), (parts.LED, LED_OFFSET_MM)])
def test_parts_keep_the_pitch_across_tiles(boards, kind, offset):
    for part in boards.all(kind):
        row, column = divmod(boards.cell(part), SIDE)
        meant = (column + 0.5) * PITCH_MM + offset[0], (row + 0.5) * PITCH_MM + offset[1]
        assert boards.at_mm(part) == pytest.approx(meant)


def swapped(first, second):
    other = {Socket(None, first): Socket(None, second), Socket(None, second): Socket(None, first)}
    return JoinedBoards([replace(c, start=other.get(c.start, c.start)) for c in CABLES])


def test_the_walk_notices_swapped_cables():
    assert scan(swapped("COLUMNS 1", "COLUMNS 3"))[0] == [12]
    assert scan(swapped("ROWS 1", "ROWS 2"))[0] == [cell(0, 6)]
    assert lights(swapped("ROWS 1", "ROWS 2")) != meant_lights()


def test_one_tile_works_alone_on_the_controller():
    cables = [c for c in CABLES if c.start.tile is None and c.end.tile == (0, 0)]
    assert [cable.start.name for cable in cables] == ["ROWS 1", "COLUMNS 1"]
    alone, corner = JoinedBoards(cables), block(0, 0, TILE_SIDE, TILE_SIDE)
    assert scan(alone) == {index: [index] if index in corner else [] for index in range(CELLS)}
    assert lights(alone) == [meant_lights()[0][:36], [], []]


def supplies(boards):
    [switch], [regulator] = boards.all(parts.P_MOSFET), boards.all(parts.REGULATOR)
    return boards.net(boards.pico, 38), boards.net(switch, 3), boards.net(regulator, 5)


@pytest.mark.parametrize("swap", [None, ("ROWS 1", "COLUMNS 2")])
def test_every_cell_has_its_supplies_even_with_a_cable_in_the_wrong_header(boards, swap):
    boards = swapped(*swap) if swap else boards
    ground, five_volts, sensor_supply = supplies(boards)
    assert len({ground, five_volts, sensor_supply}) == 3
    assert len(boards.on(sensor_supply, parts.SENSOR)) == CELLS
    assert len(boards.on(five_volts, parts.LED)) == CELLS
    for net, kind, pin in [
        (sensor_supply, parts.SENSOR, 1),
        (ground, parts.SENSOR, 2),
        (five_volts, parts.LED, 2),
        (ground, parts.LED, 4),
    ]:
        assert len(boards.on(net, kind, pin)) == CELLS


def test_usb_is_the_only_source_and_all_of_it_passes_the_fuse(boards):
    _, five_volts, sensor_supply = supplies(boards)
    vbus, [switch] = boards.net(boards.pico, 40), boards.all(parts.P_MOSFET)
    every_kind = [kind for kind in vars(parts).values() if isinstance(kind, parts.Kind)]
    assert [kind for kind in every_kind if boards.on(vbus, kind)] == [parts.FUSE, parts.PICO]
    assert boards.beyond(vbus, parts.FUSE) == [boards.net(switch, 2)]
    assert boards.on(five_volts, parts.REGULATOR, 1)
    assert not boards.on(five_volts, parts.PICO)
    assert "39" not in boards.pico[1].nets  # VSYS
    assert boards.net(boards.pico, 35) == sensor_supply  # ADC_VREF


def test_nothing_wakes_or_lights_before_the_firmware_runs():
    boards = JoinedBoards()
    ground, _, sensor_supply = supplies(boards)
    assert len(boards.awake_sensors()) == CELLS  # were it not for the pull-up
    assert boards.beyond(boards.gpio(full.ROW_DISABLE_PIN), parts.R_10K) == [sensor_supply]
    boards.drive(full.ROW_DISABLE_PIN, 1)
    assert boards.awake_sensors() == []
    held_low = [boards.net(sensor, pin) for sensor in boards.all(parts.SENSOR) for pin in (3, 4)]
    for net in {*held_low, *map(boards.gpio, full.LED_PINS)}:
        assert boards.beyond(net, parts.R_10K) == [ground]


def test_controls_are_on_the_pins_that_the_firmware_uses(boards):
    ground, *_ = supplies(boards)
    for pin, label in zip(full.BUTTON_PINS[:3], ("GO", "BACK", "HINT"), strict=True):
        assert [button.label for _, button in boards.on(boards.gpio(pin), parts.BUTTON)] == [label]
        assert boards.beyond(boards.gpio(pin), parts.BUTTON) == [ground]
    a, b, push = map(boards.gpio, (*full.KNOB_PINS, full.BUTTON_PINS[3]))
    [knob], [display] = boards.all(parts.KNOB), boards.all(parts.DISPLAY)
    assert [boards.net(knob, pin) for pin in range(1, 6)] == [a, ground, b, push, ground]
    lines = (
        full.DISPLAY_CLOCK_PIN,
        full.DISPLAY_DATA_PIN,
        full.DISPLAY_RESET_PIN,
        full.DISPLAY_DATA_MODE_PIN,
        full.DISPLAY_SELECT_PIN,
    )
    meant = [ground, boards.net(boards.pico, 36), *map(boards.gpio, lines)]
    assert [boards.net(display, pin) for pin in range(1, 8)] == meant
    [piezo] = boards.beyond(boards.gpio(full.PIEZO_PIN), parts.R_330)
    assert boards.beyond(piezo, parts.PIEZO) == [ground]
