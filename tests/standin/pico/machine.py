"""A strict stand-in for the Pico's `machine`: it takes only what the reference build can do.

A breach raises `Miswired`, which is no `Exception`, so the firmware's fault handler cannot hide it.
The pins are written out here, apart from the firmware's table, so that each checks the other.
"""

import binascii

import world

_BUTTONS, _PIEZO, _LIGHT, _CS, _SCK, _MOSI = range(2, 8), 15, 16, 17, 18, 19
_shifted = []


class Miswired(BaseException):
    pass


def require(condition, what):
    if not condition:
        raise Miswired(what)


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, number, mode=None, pull=None, *, value=None):
        self.number = number
        if number in _BUTTONS:
            require((mode, pull) == (Pin.IN, Pin.PULL_UP), "a button needs its pull-up")
            world.levels.setdefault(number, 1)
        elif number == _CS:
            require((mode, value) == (Pin.OUT, 1), "CS is an output that starts high")
            world.levels[number] = 1
        else:
            require(number in (_PIEZO, _LIGHT, _SCK, _MOSI), f"nothing is on GP{number}")

    def value(self, level=None):
        if level is None:
            return world.levels[self.number]
        require(self.number == _CS, "only CS is driven by hand")
        if level and not world.levels[_CS]:
            words = b"".join(_shifted)
            _shifted.clear()
            require(len(words) == 8, "a pulse of CS carries four words")
            if world.record_file:
                world.record("words", binascii.hexlify(words).decode())
        world.levels[_CS] = level
        return None

    def irq(self, handler, trigger, *, hard):
        require(self.number in _BUTTONS, "only buttons interrupt")
        require(trigger == Pin.IRQ_FALLING | Pin.IRQ_RISING and hard, "both edges, at once")
        world.handlers[self.number] = (handler, self)


class Timer:
    ONE_SHOT = 0

    def __init__(self, number):
        require(number == -1, "a Pico has only virtual timers")

    def init(self, *, mode, period, callback, hard):
        require(mode == Timer.ONE_SHOT and hard and period >= 0, "an alarm interrupts once")
        world.alarm[0], world.alarm[1] = world.uptime_ms() + period, callback


class SPI:
    def __init__(self, bus, *, baudrate, polarity, phase, sck, mosi):
        require((bus, sck.number, mosi.number) == (0, _SCK, _MOSI), "the matrix is on SPI0")
        require((baudrate, polarity, phase) == (1_000_000, 0, 0), "1 MHz, mode 0")

    def write(self, data):
        require(not world.levels[_CS], "words are sent while CS is low")
        _shifted.append(bytes(data))


class PWM:
    def __init__(self, pin, *, freq, duty_u16):
        require((pin.number, duty_u16) == (_PIEZO, 0), "the piezo starts silent")
        self._sounding = 0
        self.freq(freq)

    def freq(self, hertz):
        require(20 <= hertz <= 20_000, "a tone can be heard")
        self._hertz = hertz

    def duty_u16(self, duty):
        require(duty in (0, 32768), "a tone is a square wave")
        hertz = self._hertz if duty else 0
        if hertz != self._sounding:
            self._sounding = hertz
            world.record("tone", hertz)
