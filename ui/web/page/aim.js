// Aiming an area at a point of the map. A tap only aims: the step is still sent from the card.

/** @import {Point} from "./parts.js" */
import { openTab, state } from "./state.js";
import { choose } from "./taps.js";

/** The id of the card whose area is being aimed. */
let aimingFor = "";

export function isAiming() {
  const { card } = state.parts;
  return !!card?.aim && card.id === aimingFor;
}

export function beginAiming() {
  aimingFor = state.parts.card?.id ?? "";
  openTab("map");
}

export function endAiming() {
  aimingFor = "";
  openTab("play");
}

/** @param {Point} point */
export function aimAt(point) {
  choose({ aim: "point", value: point.map((it) => Math.round(it * 100) / 100) });
}
