// Offers Rolltray in Configure Dice, and joins the module's parts to Foundry's hooks.

import { follow } from "./api.js";
import { tell } from "./chat.js";
import { cancelLeftOvers, METHOD, onClose, onRender } from "./rolls.js";

let stopFollowing = () => {};

function connect() {
  stopFollowing();
  stopFollowing = follow(tell);
}

Hooks.once("init", () => {
  CONFIG.Dice.fulfillment.methods[METHOD] = {
    label: "Rolltray",
    icon: '<i class="fa-solid fa-camera"></i>',
    interactive: true,
    resolver: foundry.applications.dice.RollResolver,
  };
  // Each player has a Rolltray of their own, so nothing is kept with the world.
  const own = /** @type {const} */ ({ scope: "client", config: true });
  game.settings.register("rolltray", "token", {
    ...own, type: String, default: "", onChange: connect,
    name: "Token",
    hint: `In Rolltray, click Share, then Pair a program, and give the address ${location.origin}.`,
  });
  game.settings.register("rolltray", "address", {
    ...own, type: String, default: "http://127.0.0.1:8765", onChange: connect,
    name: "Rolltray's address",
    hint: "The address of Rolltray's page, on this computer.",
  });
  game.settings.register("rolltray", "postUnasked", {
    ...own, type: Boolean, default: false,
    name: "Post other rolls to chat",
    hint: "Every public roll in Rolltray that Foundry did not ask for.",
  });
  game.settings.register("rolltray", "askInSecret", {
    ...own, type: Boolean, default: false,
    name: "Ask Rolltray in private roll modes too",
    hint: "Rolltray treats those dice as public: they reach its phones, its overlay and its Discord channel.",
  });
});

Hooks.once("ready", () => {
  cancelLeftOvers();
  connect();
});
Hooks.on("renderRollResolver", onRender);
Hooks.on("closeRollResolver", onClose);
addEventListener("pagehide", cancelLeftOvers);
