// The players' screen with no seat, as on a TV. Nobody scrolls there, so it follows the turn by itself.

/** @import {Parts} from "./parts.js" */
import { h } from "./dom.js";
import { wayOut } from "./door.js";
import { board } from "./map.js";
import { orderOf } from "./order.js";
import { languageButton } from "./pieces.js";
import { articleOf, stepsOf } from "./reading.js";
import { word } from "./state.js";

const STEPS_SHOWN = 8;

let followed = "";

/** @param {Parts} parts */
export function screenPage({ order, map, tokens, handout, log = [] }) {
  const stage = handout
    ? h(
        "div",
        { key: `handout ${handout.title}`, class: "stage scroll" },
        h("h1", {}, handout.title),
        articleOf(handout),
      )
    : map && tokens && h("div", { key: "map", class: "stage map" }, board(map, tokens));
  const rows = (order && orderOf(order)) || h("h1", {}, order?.title || word("no_fight"));
  return [
    h(
      "main",
      { key: "screen", class: stage ? "screen staged" : "screen" },
      stage,
      h("div", { key: "order", class: "scroll rows" }, rows),
      h("div", { key: "log", class: "latest" }, stepsOf(log.slice(-STEPS_SHOWN))),
      h("div", { key: "corner", class: "corner" }, wayOut(), languageButton()),
    ),
  ];
}

export function followTurn() {
  const row = document.querySelector(".screen .order ol .turn");
  const name = row?.querySelector(".name")?.textContent ?? "";
  if (name !== followed) row?.scrollIntoView({ block: "center" });
  followed = name;
}
