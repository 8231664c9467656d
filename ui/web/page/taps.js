// Sends what the player taps, in order, and only what they meant.

/** @import {Reply} from "./parts.js" */
import { post } from "./link.js";
import { redraw, say, state, word } from "./state.js";

const DOUBLE_MS = 500;
const DOUBLE_PX = 48;
// Nobody reads a card this fast: a touch so soon was aimed at the card before.
const SETTLE_MS = 300;
const LATELY_MS = 2000;
const SLOW_MS = 1500;

let last = { at: -Infinity, x: 0, y: 0 };
let shownAt = -Infinity;
let touchedAt = -Infinity;
let unanswered = 0;
let deciding = false;
/** @type {Promise<unknown>} */
let line = Promise.resolve();

addEventListener("pointerdown", (event) => (touchedAt = event.timeStamp), true);

export function cardChanged() {
  shownAt = performance.now();
  redrawAfter(SETTLE_MS);
}

/** @param {number} ms */
function redrawAfter(ms) {
  setTimeout(redraw, ms + 10);
}

export function tappedLately() {
  return performance.now() < last.at + LATELY_MS;
}

/** Whether a tap might be dropped or have to wait now. */
export function isBusy() {
  const now = performance.now();
  return unanswered > 0 || now < shownAt + SETTLE_MS || now < last.at + DOUBLE_MS;
}

/**
 * A click handler that lets pass the second half of a double tap, whatever lies under the finger by then.
 * @param {() => void} act
 * @returns {(event: MouseEvent) => void}
 */
export function once(act) {
  return (event) => {
    // The events' own times, which hold even if a slow phone gets to them late. A key has no touch.
    const began = event.detail ? touchedAt : event.timeStamp;
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_PX;
    if ((near && began < last.at + DOUBLE_MS) || began < shownAt + SETTLE_MS) return;
    last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    act();
    redraw();
    redrawAfter(DOUBLE_MS);
  };
}

/** `crypto.randomUUID` is missing on plain http. */
function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

/**
 * Sends a tap on the card that shows now, after those before it.
 * @param {object} request
 * @returns {Promise<Reply>}
 */
export function send(request) {
  // Not kept for later: by then the table will have moved on.
  if (state.link !== "live") return Promise.resolve({ ok: false, says: word("lost") });
  const tap = { tap: newId(), card: state.parts.card?.id, ...request };
  unanswered++;
  const reply = line
    .then(() => post("tap", tap))
    .finally(() => {
      unanswered--;
      redraw();
    });
  line = reply;
  return reply;
}

/**
 * A choice on the card, which can be changed again. Returns whether it was taken.
 * @param {object} request
 */
export async function choose(request) {
  // A question on the GM's screen holds taps back, and the player should know that theirs was felt.
  const slow = setTimeout(() => say(word("slow"), true), SLOW_MS);
  const reply = await send(request);
  clearTimeout(slow);
  say(reply.says, reply.ok);
  return reply.ok;
}

/** iOS keeps the focus in a field when a button is tapped. Leaving it sends what was typed. */
export function leaveField() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

/**
 * A tap that takes the game on. Another is not sent until this one is answered.
 * @param {object} request
 */
export async function decide(request) {
  if (deciding) return false;
  leaveField();
  deciding = true;
  const taken = await choose(request);
  deciding = false;
  return taken;
}
