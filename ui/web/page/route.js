// The path that a player lays out for a token. The server prices it, and nothing moves until "Go".

/** @import {Move, Point} from "./parts.js" */
import { openTab, redraw, state } from "./state.js";
import { decide, send } from "./taps.js";

const BETWEEN_PREVIEWS_MS = 150;

/** @typedef {{token: string, from: string, path: Point[], priced: Move | null, fresh: boolean}} Route */

/** @type {Route | null} */
let route = null;
/** @type {{token: string, from: string} | null} */
let dropped = null;
let asking = false;

export function routeNow() {
  return route;
}

/**
 * @param {string} token
 * @param {Point[]} path without the place where it stands
 */
export function layRoute(token, path) {
  const priced = path.length && route?.token === token ? route.priced : null;
  const rounded = path.map((point) => /** @type {Point} */ (point.map((it) => Math.round(it * 100) / 100)));
  route = { token, from: placeOf(token), path: rounded, priced, fresh: false };
  price();
}

export function dropRoute() {
  route = null;
  redraw();
}

export async function takeRoute() {
  if (!route) return;
  const { token, path } = route;
  dropRoute();
  dropped = { token, from: placeOf(token) };
  if (!(await decide({ move: { token, path, commit: true } }))) dropped = null;
}

/** @param {string} id */
function placeOf(id) {
  const token = state.parts.tokens?.tokens.find((it) => it.id === id);
  return `${token?.x} ${token?.y}`;
}

/** The card or the tokens have changed. */
export function routeHeard() {
  // A drop that has not moved the token, such as a charge, goes on on the card.
  if (dropped && placeOf(dropped.token) === dropped.from) openTab("play");
  dropped = null;
  if (!route) return;
  // A route outlasts the others' steps, but its price may not.
  const holds = state.parts.card?.moves.includes(route.token) && placeOf(route.token) === route.from;
  if (holds) layRoute(route.token, route.path);
  else dropRoute();
}

/** One question at a time, and always about the latest path. */
async function price() {
  if (asking) return;
  asking = true;
  while (route?.path.length && !route.fresh) {
    const asked = route;
    const reply = await send({ move: { token: asked.token, path: asked.path, commit: false } });
    if (route?.token === asked.token)
      route.priced = reply.move ?? { path: [], label: "", refused: reply.says };
    asked.fresh = true;
    redraw();
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_PREVIEWS_MS));
  }
  asking = false;
}
