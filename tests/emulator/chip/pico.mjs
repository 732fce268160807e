// An RP2040 with the tray's wiring, from power-up until the power goes. Its clock counts cycles,
// so the same inputs give the same run. It knows nothing of misses in the flash's cache.
import { BasePeripheral, ConsoleLogger, LogLevel, Simulator, USBCDC } from "../../../tools/js/node_modules/rp2040js/dist/esm/index.js";
import { bootromB1 } from "../../../tools/js/node_modules/rp2350js/dist/esm/bootroms/bootrom-rp2040-b1.js";
import { findHeap, freeBytes } from "./heap.mjs";
import { FLASH, memory, placeOf, RAM, runCommon } from "./thumb.mjs";

const CYCLE_NS = 8; // 125 MHz
const SPI_BYTE_NS = 8000; // 1 MHz
const PAGE_NS = 400_000; // to program 256 bytes of a W25Q16JV, typically
const FILES = 0xa0000; // where the file system starts in the flash
const STACK_TOP = 0x20042000;
const ROSC = 0x40060;
const WATCHDOG = 0x40058;
const GPIO_IN = 4;
const BOUNCE_MS = 5;
const BREAKPOINT = 0xbe00;
const MATRIX_CS = 17;
const BUTTON_PINS = [2, 3, 4, 5, 6, 7];

/** @param {string} code two letters, as in the RP2040 datasheet's table of the ROM's functions */
function romFunction(code) {
  const rom = new Uint16Array(bootromB1.buffer);
  let at = rom[0x14 / 2] / 2;
  while (rom[at] !== (code.charCodeAt(0) | (code.charCodeAt(1) << 8))) at += 2;
  return rom[at + 1] & ~1;
}
const ERASE = romFunction("RE");
const PROGRAM = romFunction("RP");

/** The chip's source of randomness, which here follows from a seed. */
class RingOscillator extends BasePeripheral {
  state = 0;

  readUint32() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    return 0xfffffffe + (this.state >>> 31);
  }

  writeUint32() {}
}

export class Pico {
  /** What has happened, as `[ms, kind, ...]`, since the caller last emptied this. */
  log = [];
  toSend = [];
  isOn = true;
  /** The power goes after this many more flash operations, with this share of the next one done. */
  cut = { after: Infinity, share: 0 };
  #probe = { lowestStack: STACK_TOP, lowestInInterrupt: STACK_TOP, watched: 0 };
  /** The most stack that an interrupt has taken, beyond what was in use when it came. */
  interruptBytes = 0;
  #interruptedAt = 0;
  #heap = null;
  #stalledUntil = 0;
  #stopAt = 0;
  /** After a button's edge the log gets "noticed", when the main loop reads the pins, then "asleep". */
  #awaited = "";
  #edgeMs = -Infinity;

  /**
   * @param {Buffer} uf2 MicroPython
   * @param {Buffer} files a littlefs image
   * @param {{seed: number, eraseMs: number, held: number[], plain: boolean}} options
   */
  constructor(uf2, files, options) {
    const { rp2040: mcu, clock } = new Simulator();
    this.mcu = mcu;
    this.clock = clock;
    this.options = options;
    this.#shareMemory();
    mcu.loadBootrom(bootromB1);
    for (const entry of [ERASE, PROGRAM]) new Uint16Array(memory)[entry / 2] = BREAKPOINT;
    for (let at = 0; at < uf2.length; at += 512) {
      const data = uf2.subarray(at + 32, at + 32 + uf2.readUInt32LE(at + 16));
      mcu.flash.set(data, placeOf(uf2.readUInt32LE(at + 12)) - FLASH);
    }
    this.files = mcu.flash.subarray(FILES, FILES + files.length);
    this.files.set(files);
    mcu.logger = new ConsoleLogger(LogLevel.Error, true);
    mcu.peripherals[ROSC] = Object.assign(new RingOscillator(mcu, "ROSC"), { state: options.seed });
    const watchdog = /** @type {any} */ (mcu.peripherals[WATCHDOG]);
    watchdog.onWatchdogTrigger = () => { // as `machine.reset` asks; the caller starts another chip
      this.#note("reset");
      this.#stopAt = 0;
    };
    this.usb = new USBCDC(mcu.usbCtrl);
    this.usb.onSerialData = (data) => this.#note("serial", Buffer.from(data).toString("hex"));
    this.#wireMatrix();
    this.#wireButtons();
    mcu.core.PC = 0x10000000;
  }

  get ms() {
    return this.clock.nanos / 1e6;
  }

  /** The most stack that was in use outside interrupts, since this was last asked. */
  takeStackBytes() {
    const used = STACK_TOP - this.#probe.lowestStack;
    this.#probe.lowestStack = STACK_TOP;
    return used;
  }

  setPin(inMs, pin, level) {
    const set = () => {
      if (this.ms - this.#edgeMs > BOUNCE_MS) {
        this.#note("edge", level);
        this.#awaited = "noticed";
      }
      this.#edgeMs = this.ms;
      this.mcu.gpio[pin].setInputValue(!!level);
    };
    this.clock.createAlarm(set).schedule(inMs * 1e6);
  }

  /**
   * @param {number} ms
   * @param {string} [until] Stop sooner, at the first entry of this kind in the log.
   */
  run(ms, until) {
    const { clock, mcu, usb } = this;
    const { core } = mcu;
    const registers = new Int32Array(core.registers.buffer);
    this.until = until;
    this.#stopAt = clock.nanos + ms * 1e6;
    while (this.isOn && clock.nanos < this.#stopAt) {
      while (this.toSend.length && !usb.txFIFO.full) usb.sendSerialByte(this.toSend.shift());
      if (!core.IPSR) this.#interruptedAt = registers[13];
      const left = this.#stopAt - clock.nanos;
      const quiet = Math.min(left, clock["nextAlarm"] ? clock.nanosToNextAlarm : left);
      if (clock.nanos < this.#stalledUntil) clock.tick(Math.min(left, this.#stalledUntil - clock.nanos));
      else if (core.waiting) {
        this.#noteAwaited("asleep", "");
        clock.tick(quiet);
      } else if (core.interruptsUpdated || this.options.plain || !quiet) this.#step();
      else {
        const budget = Math.ceil(Math.min(quiet, 1e8) / CYCLE_NS);
        const cycles = runCommon(core, registers, budget, this.#probe);
        if (core.IPSR) this.interruptBytes = Math.max(this.interruptBytes, this.#interruptedAt - this.#probe.lowestInInterrupt);
        clock.tick(cycles * CYCLE_NS);
        if (cycles < budget) this.#step();
      }
    }
  }

  #step() {
    const { core } = this.mcu;
    if (core.PC === ERASE || core.PC === PROGRAM) this.#writeFlash();
    else this.clock.tick(core.executeInstruction() * CYCLE_NS);
  }

  #note(kind, ...values) {
    this.log.push([this.ms, kind, ...values]);
    if (kind === this.until) this.#stopAt = 0;
  }

  #noteAwaited(kind, next) {
    if (this.#awaited !== kind) return;
    this.#note(kind);
    this.#awaited = next;
  }

  /** Stands in for the ROM's function. MicroPython has turned interrupts off. */
  #writeFlash() {
    const { core, flash } = this.mcu;
    const isErase = core.PC === ERASE;
    const [at, second, third] = core.registers;
    const size = isErase ? second : third;
    this.isOn = this.cut.after-- > 0;
    const done = this.isOn ? size : Math.floor(size * this.cut.share);
    if (isErase) flash.fill(255, at, at + done);
    else for (let i = 0; i < done; i++) flash[at + i] &= this.mcu.readUint8(second + i);
    const takes = isErase ? this.options.eraseMs * 1e6 : (size / 256) * PAGE_NS;
    this.#note(isErase ? "erase" : "program", takes / 1e6);
    this.#stalledUntil = this.clock.nanos + takes;
    core.PC = core.LR & ~1;
  }

  #shareMemory() {
    const { mcu } = this;
    new Uint8Array(memory).fill(0);
    Object.assign(mcu, {
      bootrom: new Uint32Array(memory, 0, mcu.bootrom.length),
      flash: new Uint8Array(memory, FLASH, RAM - FLASH),
      flashView: new DataView(memory, FLASH, RAM - FLASH),
      sram: new Uint8Array(memory, RAM, mcu.sram.length),
      sramView: new DataView(memory, RAM, mcu.sram.length),
    });
    const write = mcu.writeUint32.bind(mcu);
    mcu.writeUint32 = (address, value) => {
      if (address === this.#probe.watched && !value) this.#note("heap", ...freeBytes(this.#heap.table));
      write(address, value);
    };
  }

  #wireButtons() {
    const { gpio, sio, core } = this.mcu;
    for (const pin of BUTTON_PINS) gpio[pin].setInputValue(!this.options.held.includes(pin));
    const read = sio.readUint32.bind(sio);
    sio.readUint32 = (offset) => {
      if (offset === GPIO_IN && !core.IPSR) this.#noteAwaited("noticed", "asleep");
      return read(offset);
    };
  }

  #wireMatrix() {
    const [spi] = this.mcu.spi;
    const sent = this.clock.createAlarm(() => spi.completeTransmit(0));
    let shifted = [];
    spi.onTransmit = (byte) => {
      shifted.push(byte);
      sent.schedule(SPI_BYTE_NS);
    };
    this.mcu.gpio[MATRIX_CS].addListener((level) => {
      if (level !== 1 || !shifted.length) return;
      this.#heap ??= findHeap(); // the firmware is running, so there is one
      this.#probe.watched = this.#heap.cursorAddress;
      this.#note("words", Buffer.from(shifted.slice(-8)).toString("hex"));
      shifted = [];
    });
  }
}
