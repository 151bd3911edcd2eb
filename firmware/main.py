from pitlight.drivers.clock import set_clock

set_clock()
del set_clock

from pitlight import memory  # noqa: E402

memory.begin_loading()

from pitlight.supervisor import run  # noqa: E402

memory.keep()

from pitlight.drivers.pico import PicoBoard  # noqa: E402

board = PicoBoard()
try:
    board.arm_watchdog()
    run(board)
finally:
    board.close()
