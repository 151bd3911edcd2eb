from pitlight.board.clock import set_clock

set_clock()
del set_clock

from pitlight.board.code_folder import CodeFolder  # noqa: E402

code_folder, board = CodeFolder(), None
try:
    from pitlight import memory

    memory.begin_loading()
    from pitlight.supervisor import run

    memory.keep()
    from pitlight.board.pico import PicoBoard

    board = PicoBoard()
    board.arm_watchdog()
    run(board)
finally:
    code_folder.close()
    if board:
        board.close()
