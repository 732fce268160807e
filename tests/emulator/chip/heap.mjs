// Reads MicroPython's heap from outside, so that measuring it changes nothing (py/gc.c, py/mpstate.h).
import { memory, placeOf, RAM } from "./thumb.mjs";

const bytes = new Uint8Array(memory);
const words = new Int32Array(memory);
const RAM_ADDRESS = 0x20000000;
const BLOCK_BYTES = 16; // each has two bits in the allocation table, which are 0 if it is free

/**
 * The heap's description has the table's address and length, the finalisers' table, the pool's
 * start and end, and then where to look for a free block. A collection ends by setting that to 0.
 * Gives null until MicroPython has made its heap.
 */
export function findHeap() {
  for (let at = RAM >> 2; at < (RAM + 0x8000) >> 2; at++) {
    const [table, length, , start, end] = words.subarray(at, at + 5);
    if (table > RAM_ADDRESS && length > 1000 && end - start === length * 4 * BLOCK_BYTES) {
      const cursorAddress = RAM_ADDRESS + (at + 5) * 4 - RAM;
      return { cursorAddress, table: bytes.subarray(placeOf(table), placeOf(table) + length) };
    }
  }
  return null;
}

/**
 * The free bytes, and the most of them in one piece.
 * @param {Uint8Array} table
 */
export function freeBytes(table) {
  let free = 0;
  let piece = 0;
  let largest = 0;
  for (let block = 0; block < table.length * 4; block++) {
    piece = (table[block >> 2] >> (2 * (block & 3))) & 3 ? 0 : piece + 1;
    free += piece ? 1 : 0;
    largest = Math.max(largest, piece);
  }
  return [free * BLOCK_BYTES, largest * BLOCK_BYTES];
}
