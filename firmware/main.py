import machine

from pitlight.drivers.clock import set_clock
from pitlight.packing import Packed

set_clock()
with Packed():
    from pitlight.drivers.pico import PicoBoard

    board = PicoBoard()
try:
    board.arm_watchdog()
    with Packed():
        from pitlight.supervisor import run
    run(board, machine.reset)
finally:
    board.close()
