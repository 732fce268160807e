// A stand-in for Foundry VTT: its hooks, settings, notifications and chat, as its API documents them.
// It loads the module from modules/rolltray. A formula typed in the chat box is rolled.

import { Roll, RollResolver } from "./dice.js";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const stored = (key, otherwise) => JSON.parse(localStorage.getItem(key)) ?? otherwise;
const store = (key, value) => localStorage.setItem(key, JSON.stringify(value));

const hooked = {};
const Hooks = {
  on: (name, hook) => (hooked[name] ??= []).push(hook),
  once: (name, hook) => Hooks.on(name, hook), // the module gives it only hooks that are called once
  callAll: (name, ...given) => hooked[name]?.forEach((hook) => hook(...given)),
};

const registered = {};
const settings = {
  register(scope, name, setting) {
    const key = `${scope}.${name}`;
    registered[key] = setting;
    const value = setting.type === Boolean ? "checked" : "value";
    const box = element("input", { type: setting.type === Boolean ? "checkbox" : "text", [value]: settings.get(scope, name) });
    box.onchange = () => {
      store(key, box[value]);
      setting.onChange?.(box[value]);
    };
    const label = element("label", { textContent: setting.name });
    label.append(box);
    document.getElementById("settings").append(label);
  },
  get: (scope, name) => stored(`${scope}.${name}`, registered[`${scope}.${name}`].default),
};

// Messages outlast a reload, as they do on Foundry's server. Their flavour is HTML.
function showChat(messages = stored("chat", [])) {
  store("chat", messages);
  const lines = messages.map(({ flavor, result }) => element("li", { innerHTML: `${flavor ?? ""} <b>${result}</b>` }));
  document.getElementById("chat").replaceChildren(...lines);
}
const asMessage = ({ id, flags }) => ({
  isAuthor: true,
  getFlag: (scope, key) => flags?.[scope]?.[key],
  delete: async () => showChat(stored("chat", []).filter((each) => each.id !== id)),
});
const randomID = () => crypto.randomUUID().replaceAll("-", "").slice(0, 16);

Object.assign(globalThis, {
  Hooks,
  Roll,
  ChatMessage: { create: async (data) => showChat([...stored("chat", []), { ...data, id: randomID() }]) },
  CONFIG: { Dice: { fulfillment: { methods: {} } } },
  foundry: { applications: { dice: { RollResolver } }, utils: { randomID } },
  game: { settings, messages: { find: (test) => stored("chat", []).map(asMessage).find(test) } },
  ui: { notifications: { warn: (html) => document.getElementById("notifications").append(element("li", { innerHTML: html })) } },
});

settings.register("core", "rollMode", { name: "Roll mode", type: String, default: "publicroll" });
settings.register("core", "diceConfiguration", { name: "Configure Dice", type: String, default: "rolltray" });
document.getElementById("say").onsubmit = async (event) => {
  event.preventDefault();
  const [formula, flavor] = event.target.formula.value.split(" # ");
  event.target.reset();
  await (await new Roll(formula, {}, { flavor }).evaluate()).toMessage();
};

const manifest = await (await fetch("modules/rolltray/module.json")).json();
for (const script of manifest.esmodules) await import(`./modules/${manifest.id}/${script}`);
Hooks.callAll("init");
showChat();
Hooks.callAll("ready");
document.body.className = "ready";
