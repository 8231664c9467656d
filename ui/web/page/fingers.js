// Fingers and the mouse on the map: pan, pinch, and laying out a route.

/** @import {Handlers} from "./dom.js" */
/** @import {Point, Token} from "./parts.js" */
import { aimAt, isAiming } from "./aim.js";
import { Camera, distance } from "./camera.js";
import { dropRoute, layRoute, routeNow } from "./route.js";
import { redraw, state } from "./state.js";

const REACH_PX = 24; // how near a finger must come
const SLIP_PX = 8; // how far it may slip and still be a tap
const WHEEL_PX = 400; // to zoom twofold

export const camera = new Camera();
/** The name of the token that was last tapped. */
export let pointedAt = "";

/** @type {Map<number, Point>} */
const fingers = new Map();
/** @type {{from: Point, moved: boolean, held: {token: string, before: Point[]} | null}} */
let gesture = { from: [0, 0], moved: false, held: null };

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pixelOf(event) {
  const frame = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return [event.clientX - frame.left - frame.width / 2, event.clientY - frame.top - frame.height / 2];
}

/**
 * @param {Point} pixel
 * @param {Token[]} tokens
 */
function nearest(pixel, tokens) {
  /** @param {Token} token */
  const far = (token) => distance(pixel, camera.toPixel([token.x, token.y]));
  const within = tokens.filter((token) => far(token) <= Math.max(REACH_PX, token.radius * camera.zoom));
  return within.sort((a, b) => far(a) - far(b)).at(0);
}

function movers() {
  const { tokens, card } = state.parts;
  return tokens?.tokens.filter((token) => card?.moves.includes(token.id)) ?? [];
}

/**
 * The end of the route, or else a token that may move.
 * @param {Point} pixel
 */
function grab(pixel) {
  if (isAiming()) return null;
  const route = routeNow();
  const end = route?.path.at(-1);
  if (route && end && distance(pixel, camera.toPixel(end)) <= REACH_PX) {
    return { token: route.token, before: route.path.slice(0, -1) };
  }
  const token = nearest(pixel, movers());
  return token ? { token: token.id, before: [] } : null;
}

/** @param {Point} pixel */
function tapped(pixel) {
  const [route, mine] = [routeNow(), movers()];
  const token = route?.token ?? (mine.length === 1 ? mine[0].id : null);
  const touched = nearest(pixel, state.parts.tokens?.tokens ?? []);
  pointedAt = touched?.name ?? "";
  if (isAiming()) {
    aimAt(camera.onMap(camera.toMap(pixel)));
  } else if (gesture.held) {
    if (!gesture.held.before.length && touched?.id === gesture.held.token) layRoute(touched.id, []);
  } else if (token) {
    layRoute(token, [...(route?.path ?? []), camera.onMap(camera.toMap(pixel))]);
  }
}

/** @type {Handlers} */
export const steering = {
  pointerdown(event) {
    if (event.button) return;
    const pixel = pixelOf(event);
    if (event.isPrimary) fingers.clear();
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel);
    // A pinch that began on a token was not meant as a move.
    if (fingers.size > 1 && gesture.held && gesture.moved) dropRoute();
    gesture = { from: pixel, moved: fingers.size > 1, held: fingers.size > 1 ? null : grab(pixel) };
  },

  pointermove(event) {
    const [was, now] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!was || (!gesture.moved && distance(now, gesture.from) < SLIP_PX)) return;
    gesture.moved = true;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, now);
    if (gesture.held) {
      layRoute(gesture.held.token, [...gesture.held.before, camera.onMap(camera.toMap(now))]);
    } else if (other) {
      /** @type {(pixel: Point) => Point} */
      const middle = ([x, y]) => [(x + other[0]) / 2, (y + other[1]) / 2];
      camera.move(middle(was), middle(now), distance(now, other) / Math.max(distance(was, other), 1));
    } else {
      camera.move(was, now);
    }
    redraw();
  },

  pointerup(event) {
    if (fingers.delete(event.pointerId) && !gesture.moved) tapped(pixelOf(event));
    redraw();
  },

  pointercancel(event) {
    fingers.delete(event.pointerId);
  },

  wheel(event) {
    event.preventDefault();
    camera.move(pixelOf(event), pixelOf(event), 2 ** (-event.deltaY / WHEEL_PX));
    redraw();
  },
};
