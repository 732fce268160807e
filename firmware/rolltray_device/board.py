"""The Pico's hardware, as `parts.Parts`. Only it and its heap use MicroPython's own modules."""

import io
import os
import select
import sys
import time

import neopixel
from machine import PWM, SPI, Pin, Timer

from rolltray_device.hardware import pins
from rolltray_device.hardware.heap import Heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_READ_BYTES = 256


class UsbSerial:
    """The USB serial port, which is MicroPython's standard input and output."""

    def __init__(self) -> None:
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._output = select.poll()
        self._output.register(sys.stdout, select.POLLOUT)
        self._buffer = bytearray(_READ_BYTES)
        self._byte = bytearray(1)
        self._poll = self._input.ipoll
        self._read_into = sys.stdin.buffer.readinto  # type: ignore[union-attr]

    def read(self) -> bytes:
        for _ in self._poll(0):
            return self._read_waiting()
        return b""

    def _read_waiting(self) -> bytes:
        # Standard input blocks until it has all that was asked for, and POLLIN promises one byte.
        poll, read_into = self._poll, self._read_into
        buffer, byte = self._buffer, self._byte
        count = 0
        while count < _READ_BYTES:
            for _, flags in poll(0):
                if flags & select.POLLIN and read_into(byte):
                    break
            else:
                break
            buffer[count] = byte[0]
            count += 1
        return bytes(buffer[:count]) if count else b""

    def writable(self) -> bool:
        for _, flags in self._output.ipoll(0):
            return bool(flags & select.POLLOUT)
        return False

    def write(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)


class Board:
    folder = "."  # MicroPython starts in the root of the flash

    def __init__(self) -> None:
        self._heap = Heap()
        self.serial = UsbSerial()
        self._select = Pin(pins.MATRIX_CS, Pin.OUT, value=1)
        self._spi = SPI(
            pins.MATRIX_SPI,
            baudrate=pins.MATRIX_BAUD,
            polarity=0,
            phase=0,
            sck=Pin(pins.MATRIX_SCK),
            mosi=Pin(pins.MATRIX_MOSI),
        )
        # After the SPI, which claims a default pin for MISO: its real owner takes it back.
        self._buttons = [Pin(number, Pin.IN, Pin.PULL_UP) for _, number in pins.BUTTONS]
        self._light = neopixel.NeoPixel(Pin(pins.LIGHT), pins.LIGHT_PIXELS)
        self._piezo = PWM(Pin(pins.PIEZO), freq=1000, duty_u16=0)
        self._alarm = Timer(-1)

    def ticks_ms(self) -> int:
        return time.ticks_ms()  # type: ignore[return-value]

    def urandom(self, count: int) -> bytes:
        drawn: bytes = os.urandom(count)
        return drawn

    def is_down(self, button: int) -> bool:
        return not self._buttons[button].value()

    def watch_buttons(
        self,
        on_edge: "Callable[[int, bool, int], int | None]",
        on_alarm: "Callable[[object], None] | None" = None,
    ) -> None:
        def handler(button: int) -> "Callable[[Pin], None]":
            def handle(pin: Pin) -> None:
                delay_ms = on_edge(button, not pin.value(), self.ticks_ms())
                if delay_ms is not None:  # from here, since it takes as much stack as `on_edge`
                    alarm = self._alarm
                    alarm.init(mode=Timer.ONE_SHOT, period=delay_ms, callback=on_alarm, hard=True)

            return handle

        for button, pin in enumerate(self._buttons):
            pin.irq(handler(button), Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def send_words(self, words: bytearray) -> None:
        self._select.value(0)
        self._spi.write(words)
        self._select.value(1)

    def tone(self, hertz: int) -> None:
        if hertz:
            self._piezo.freq(hertz)
        self._piezo.duty_u16(32768 if hertz else 0)

    def glow(self, colour: "tuple[int, int, int]", pixels: int) -> None:
        self._light.fill((0, 0, 0))
        first = (pins.LIGHT_PIXELS - pixels) // 2
        for pixel in range(first, first + pixels):
            self._light[pixel] = colour
        self._light.write()

    def pause(self, duration_ms: int) -> None:
        time.sleep_ms(duration_ms)

    def unload(self, modules: "list[str]") -> None:
        """A released name. `loader.Loader` now decides which modules stay in memory."""

    def collect_garbage(self) -> int:
        return self._heap.collect()

    def collect_if_littered(self) -> None:
        self._heap.collect_if_littered()

    def expect_long_work(self) -> None:
        self._heap.expect_long_work()

    def end_long_work(self) -> None:
        self._heap.end_long_work()

    def fill_scratch(self) -> "list[bytearray]":
        return self._heap.fill_scratch()

    def traceback(self, error: Exception) -> str:
        text = io.StringIO()
        sys.print_exception(error, text)
        return str(text.getvalue())
