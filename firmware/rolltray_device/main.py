"""The board's main.py: MicroPython runs it at power-up."""

from rolltray_device.board import Board

if __name__ == "__main__":
    board = Board()
    filling = board.fill_scratch()  # the modules last, so they go above it

    from rolltray_device.runner import Runner

    runner = Runner(board)
    runner.turn()
    filling.clear()
    while True:
        runner.turn()
