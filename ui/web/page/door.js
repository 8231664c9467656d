// Asking for a seat, waiting for the GM's yes, and leaving.

/** @import {Door} from "./parts.js" */
import { h } from "./dom.js";
import { post } from "./link.js";
import { choice, hint, languageButton } from "./pieces.js";
import { openTab, say, word } from "./state.js";

let leaving = false;

/**
 * @param {"join" | "leave"} path
 * @param {object} request
 */
async function knock(path, request = {}) {
  leaving = false;
  openTab("play");
  const reply = await post(path, request);
  say(reply.says, reply.ok);
}

/** @param {Door | undefined} door */
export function doorPage(door) {
  return [
    h("header", { class: "top" }, h("strong", { class: "who" }, word("app")), languageButton()),
    h(
      "main",
      { key: "door", class: "pane door", "data-state": door?.state },
      !door ? hint(word("connecting")) : door.state === "asked" ? waiting(door) : picking(door),
    ),
  ];
}

/** @param {Door} door */
function picking(door) {
  const places = door.places.map(({ handle, name, taken }) =>
    choice({ label: name, note: taken ? word("taken") : "" }, () => knock("join", { place: handle }), {
      key: handle,
    }),
  );
  return [
    h("h1", {}, word("pick")),
    door.state === "dropped" && hint(word("dropped")),
    places.length ? h("div", { class: "list places" }, places) : hint(word("no_places")),
    choice({ label: word("watch"), note: word("watch_note") }, () => knock("join", { place: "screen" }), {
      key: "watch",
      class: "quiet watch",
    }),
  ];
}

/** @param {Door} door */
function waiting(door) {
  return [
    h("h1", {}, word("asked")),
    h("p", { role: "status" }, word("asked_hint", { name: door.name || word("watch_note") })),
    choice({ label: word("pick_again") }, () => knock("leave"), { class: "quiet" }),
  ];
}

/** It asks first, because only the GM can undo it. */
export function wayOut() {
  const ask = () => (leaving = !leaving);
  return h(
    "div",
    { key: "way-out", class: "list way-out" },
    choice({ label: word(leaving ? "stay" : "leave") }, ask, { class: "quiet" }),
    leaving && choice({ label: word("leave_sure"), note: word("leave_hint") }, () => knock("leave")),
  );
}
