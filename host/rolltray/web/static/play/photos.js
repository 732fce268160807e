// Sending photos of real dice. They are read one at a time, in the order given.

import { signal } from "../lib/ui.js";
import { newId } from "../lib/words.js";
import { showStage } from "./focus.js";
import { ask, camera } from "./store.js";

/** How many of this tab's photos are still to be read. */
export const unread = signal(0);

/** @param {Iterable<File>} files */
export function sendPhotos(files) {
  for (const file of files) {
    unread.value += 1;
    ask(`photo?${new URLSearchParams({ name: file.name, key: newId() })}`, file).then((isRead) => {
      unread.value -= 1;
      if (isRead && !camera.value?.question) showStage();
    });
  }
}
