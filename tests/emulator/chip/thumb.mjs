// Runs the common ARMv6-M instructions on plain memory, several times as fast as rp2040js does.
// It stops before anything else, which rp2040js then runs. The cycles are counted as rp2040js
// counts them, and a test checks that the two together end in the same state as rp2040js alone.

// The boot ROM, the flash and the RAM lie in one buffer, 2 MB apart.
export const FLASH = 0x200000;
export const RAM = 0x400000;
export const memory = new ArrayBuffer(0x800000);
const bytes = new Uint8Array(memory);
const halves = new Uint16Array(memory);
const words = new Int32Array(memory);
const NOT_MEMORY = 0xcfe00000 | 0;
const SIO = 0xd0000000 | 0;
const DIVIDER = SIO + 0x60;

/** @param {number} address */
export const placeOf = (address) => ((address >>> 7) & 0x600000) | (address & 0x1fffff);

/**
 * Gives the number of cycles that were run, which is less than `budget` if it had to stop.
 * @param {any} core rp2040js's core
 * @param {Int32Array} r its registers
 * @param {number} budget
 * @param {{lowestStack: number, lowestInInterrupt: number, watched: number}} probe It stops before a store to `watched`.
 */
export function runCommon(core, r, budget, probe) {
  const sio = core.rp2040.sio;
  const watched = probe.watched | 0;
  let lowest = core.IPSR ? r[13] : probe.lowestStack | 0;
  let pc = r[15] & ~1;
  // N is the sign of `n`, Z is whether `z` is zero, and V is the sign of `v`.
  let n = core.N ? -1 : 0;
  let z = core.Z ? 0 : 1;
  let c = core.C ? 1 : 0;
  let v = core.V ? -1 : 0;
  let cycles = 0;
  let a, b, at;

  running: while (cycles < budget) {
    const op = halves[placeOf(pc) >> 1];
    const low = op & 7;
    const middle = (op >> 3) & 7;
    switch (op >> 11) {
      case 0: // LSLS by a constant
        a = r[middle]; b = (op >> 6) & 31;
        if (b) c = (a >>> (32 - b)) & 1;
        r[low] = n = z = a << b;
        break;
      case 1: // LSRS
        a = r[middle]; b = ((op >> 6) - 1) & 31;
        c = (a >> b) & 1;
        r[low] = n = z = ((a >>> b) >>> 1) | 0;
        break;
      case 2: // ASRS
        a = r[middle]; b = ((op >> 6) - 1) & 31;
        c = (a >> b) & 1;
        r[low] = n = z = (a >> b) >> 1;
        break;
      case 3: // ADDS and SUBS, of a register or of three bits
        a = r[middle]; b = op & 0x400 ? (op >> 6) & 7 : r[(op >> 6) & 7];
        if (op & 0x200) {
          n = (a - b) | 0; c = a >>> 0 >= b >>> 0 ? 1 : 0; v = (a ^ b) & (a ^ n);
        } else {
          n = (a + b) | 0; c = n >>> 0 < a >>> 0 ? 1 : 0; v = ~(a ^ b) & (a ^ n);
        }
        r[low] = z = n;
        break;
      case 4: // MOVS
        r[(op >> 8) & 7] = n = z = op & 255;
        break;
      case 5: // CMP
      case 7: // SUBS
        a = r[(op >> 8) & 7]; b = op & 255;
        n = z = (a - b) | 0; c = a >>> 0 >= b ? 1 : 0; v = a & ~n;
        if (op & 0x1000) r[(op >> 8) & 7] = n;
        break;
      case 6: // ADDS
        a = r[(op >> 8) & 7];
        r[(op >> 8) & 7] = n = z = (a + (op & 255)) | 0; c = n >>> 0 < a >>> 0 ? 1 : 0; v = ~a & n;
        break;
      case 8:
        if (op & 0x400) { // on any of the sixteen registers
          const to = low | ((op >> 4) & 8), from = (op >> 3) & 15, kind = (op >> 8) & 3;
          if (from === 15 || (kind !== 3 && to === 13)) break running;
          b = r[from];
          if (kind === 3 || (kind === 2 && to === 15)) { // BX, BLX and MOV to PC
            if (b < 0) break running; // the return from an interrupt
            if (kind === 3 && op & 0x80) r[14] = pc + 3;
            pc = (b & ~1) - 2; cycles++;
          } else if (to === 15) break running;
          else if (kind === 2) r[to] = b;
          else if (kind === 0) r[to] += b;
          else { a = r[to]; n = z = (a - b) | 0; c = a >>> 0 >= b >>> 0 ? 1 : 0; v = (a ^ b) & (a ^ n); }
          break;
        }
        a = r[low]; b = r[middle];
        switch ((op >> 6) & 15) {
          case 0: r[low] = n = a & b; break;
          case 1: r[low] = n = a ^ b; break;
          case 2: if ((b &= 255) > 31) break running; if (b) c = (a >>> (32 - b)) & 1; r[low] = n = a << b; break;
          case 3: if ((b &= 255) > 31) break running; if (b) c = (a >> (b - 1)) & 1; r[low] = n = (a >>> b) | 0; break;
          case 4: if ((b &= 255) > 31) break running; if (b) c = (a >> (b - 1)) & 1; r[low] = n = a >> b; break;
          case 5: // ADCS
          case 6: // SBCS
            if (op & 0x80) b = ~b;
            r[low] = n = (a + b + c) | 0; c = ((a & b) | ((a | b) & ~n)) >>> 31; v = ~(a ^ b) & (a ^ n);
            break;
          case 8: n = a & b; break;
          case 9: r[low] = n = -b | 0; c = b ? 0 : 1; v = b & n; break;
          case 10: n = (a - b) | 0; c = a >>> 0 >= b >>> 0 ? 1 : 0; v = (a ^ b) & (a ^ n); break;
          case 12: r[low] = n = a | b; break;
          case 13: r[low] = n = Math.imul(a, b); break;
          case 14: r[low] = n = a & ~b; break;
          case 15: r[low] = n = ~b; break;
          default: break running;
        }
        z = n;
        break;
      case 9: // LDR of a literal
        r[(op >> 8) & 7] = words[(placeOf(pc + 4) >> 2) + (op & 255)]; cycles++;
        break;
      case 10: // loads and stores, with a register as the offset
      case 11:
        a = (r[middle] + r[(op >> 6) & 7]) | 0; at = placeOf(a); b = (op >> 9) & 7;
        if (b < 3 ? a >>> 21 !== 0x100 || a === watched : a & NOT_MEMORY) break running;
        switch (b) {
          case 0: words[at >> 2] = r[low]; break;
          case 1: halves[at >> 1] = r[low]; break;
          case 2: bytes[at] = r[low]; break;
          case 3: r[low] = (bytes[at] << 24) >> 24; break;
          case 4: r[low] = words[at >> 2]; break;
          case 5: r[low] = halves[at >> 1]; break;
          case 6: r[low] = bytes[at]; break;
          default: r[low] = (halves[at >> 1] << 16) >> 16;
        }
        cycles++;
        break;
      case 12: // STR
        a = (r[middle] + ((op >> 4) & 124)) | 0;
        if (a >>> 21 === 0x100 && a !== watched) { words[placeOf(a) >> 2] = r[low]; cycles++; }
        else if ((a & ~31) === DIVIDER) sio.writeUint32(a - SIO, r[low] >>> 0);
        else break running;
        break;
      case 13: // LDR
        a = (r[middle] + ((op >> 4) & 124)) | 0;
        if (!(a & NOT_MEMORY)) { r[low] = words[placeOf(a) >> 2]; cycles++; }
        else if ((a & ~127) === SIO) r[low] = sio.readUint32(a - SIO);
        else break running;
        break;
      case 14: // STRB
        a = (r[middle] + ((op >> 6) & 31)) | 0;
        if (a >>> 21 !== 0x100) break running;
        bytes[placeOf(a)] = r[low]; cycles++;
        break;
      case 15: // LDRB
        a = (r[middle] + ((op >> 6) & 31)) | 0;
        if (a & NOT_MEMORY) break running;
        r[low] = bytes[placeOf(a)]; cycles++;
        break;
      case 16: // STRH
        a = (r[middle] + ((op >> 5) & 62)) | 0;
        if (a >>> 21 !== 0x100) break running;
        halves[placeOf(a) >> 1] = r[low]; cycles++;
        break;
      case 17: // LDRH
        a = (r[middle] + ((op >> 5) & 62)) | 0;
        if (a & NOT_MEMORY) break running;
        r[low] = halves[placeOf(a) >> 1]; cycles++;
        break;
      case 18: // STR on the stack
        words[(placeOf(r[13]) >> 2) + (op & 255)] = r[(op >> 8) & 7]; cycles++;
        break;
      case 19: // LDR from the stack
        r[(op >> 8) & 7] = words[(placeOf(r[13]) >> 2) + (op & 255)]; cycles++;
        break;
      case 20: // ADR
        r[(op >> 8) & 7] = (pc & ~3) + 4 + ((op & 255) << 2);
        break;
      case 21: // ADD to SP, into a register
        r[(op >> 8) & 7] = r[13] + ((op & 255) << 2);
        break;
      case 22:
        b = (op >> 8) & 7;
        if (b === 2) { // SXTH, SXTB, UXTH and UXTB
          a = op & 0x40 ? 24 : 16;
          r[low] = op & 0x80 ? (r[middle] << a) >>> a : (r[middle] << a) >> a;
          break;
        }
        if (b === 0) r[13] += op & 0x80 ? -((op & 127) << 2) : (op & 127) << 2;
        else if (b >> 1 === 2) { // PUSH
          at = a = placeOf(r[13]) >> 2;
          if (b & 1) words[--at] = r[14];
          for (b = op & 255; b; cycles++) { const last = 31 - Math.clz32(b); words[--at] = r[last]; b ^= 1 << last; }
          r[13] += (at - a) << 2;
        } else break running;
        if (r[13] < lowest) lowest = r[13];
        break;
      case 23: // POP
        if ((op & 0x600) !== 0x400 || (op & 0x100 && core.IPSR)) break running;
        at = a = placeOf(r[13]) >> 2;
        for (b = op & 255; b; b &= b - 1, cycles++) r[31 - Math.clz32(b & -b)] = words[at++];
        if (op & 0x100) { pc = (words[at++] & ~1) - 2; cycles += 2; }
        r[13] += (at - a) << 2;
        break;
      case 24: // STMIA
      case 25: { // LDMIA
        const base = (op >> 8) & 7;
        a = r[base]; at = placeOf(a) >> 2;
        if (op & 0x800 ? a & NOT_MEMORY : a >>> 21 !== 0x100) break running;
        for (b = op & 255; b; b &= b - 1, a += 4, cycles++) {
          if (op & 0x800) r[31 - Math.clz32(b & -b)] = words[at++];
          else words[at++] = r[31 - Math.clz32(b & -b)];
        }
        if (!(op & (1 << base))) r[base] = a;
        break;
      }
      case 26: // B on a condition, whose last bit inverts it
      case 27:
        switch ((op >> 9) & 7) {
          case 0: a = z ? 0 : 1; break;
          case 1: a = c; break;
          case 2: a = n >>> 31; break;
          case 3: a = v >>> 31; break;
          case 4: a = z ? c : 0; break;
          case 5: a = ~(n ^ v) >>> 31; break;
          case 6: a = z ? ~(n ^ v) >>> 31 : 0; break;
          default: break running;
        }
        if (a !== ((op >> 8) & 1)) { pc = (pc + 2 + ((op << 24) >> 23)) | 0; cycles++; }
        break;
      case 28: // B
        pc = (pc + 2 + ((op << 21) >> 20)) | 0; cycles++;
        break;
      case 30: // BL, to within 4 MB
        b = halves[(placeOf(pc) >> 1) + 1];
        if (b >> 11 !== 31) break running;
        r[14] = pc + 5;
        pc = (pc + 2 + ((op << 21) >> 9) + ((b & 0x7ff) << 1)) | 0; cycles += 2;
        break;
      default:
        break running;
    }
    pc = (pc + 2) | 0;
    cycles++;
  }

  r[15] = pc;
  core.N = n < 0;
  core.Z = z === 0;
  core.C = c === 1;
  core.V = v < 0;
  if (core.IPSR) probe.lowestInInterrupt = lowest;
  else probe.lowestStack = lowest;
  return cycles;
}
