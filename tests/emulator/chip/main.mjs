// `node main.mjs IMAGE.uf2` takes a JSON order a line, and answers each. ../pico.py sends them.
import { createHash } from "node:crypto";
import fs from "node:fs";
import readline from "node:readline";
import { Pico } from "./pico.mjs";

const uf2 = fs.readFileSync(process.argv[2]);
/** @type {Pico} */
let pico;

for await (const line of readline.createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.save) fs.writeFileSync(order.save, pico.files);
  if (order.start) pico = new Pico(uf2, fs.readFileSync(order.start), order.options);
  if (order.cut) pico.cut = order.cut;
  if (order.send) pico.toSend = pico.toSend.concat([...Buffer.from(order.send, "hex")]);
  for (const [inMs, pin, level] of order.edges ?? []) pico.setPin(inMs, pin, level);
  pico.run(order.run ?? 0, order.until);
  const ram = order.digest && createHash("sha1").update(pico.mcu.sram).digest("hex");
  const { ms, isOn, log, interruptBytes } = pico;
  console.log(JSON.stringify({ ms, isOn, ram, interruptBytes, stack: pico.takeStackBytes(), log: log.splice(0) }));
}
