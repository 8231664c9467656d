// What the page knows: the server's parts, and the little that is this device's own.

/** @import {Parts} from "./parts.js" */
/** @typedef {"play" | "sheet" | "map" | "log"} Tab */

const SAID_MS = 6000;

export const state = {
  /** @type {Parts} */
  parts: { words: JSON.parse(document.querySelector('meta[name="words"]')?.getAttribute("content") ?? "{}") },
  /** @type {"connecting" | "live" | "lost" | "turned_away"} */
  link: "connecting",
  tab: /** @type {Tab} */ (recall("tab", "sessionStorage") ?? "play"),
  /** The language that was chosen here. Until then the server goes by the browser's. */
  language: recall("language") ?? "",
  /** The last reply, while it shows. */
  said: { text: "", ok: true },
};

let paint = () => {};
let due = false;
let saidTimer = 0;

/** @param {() => void} painter */
export function paintWith(painter) {
  paint = painter;
}

/** Draws the page once, however many changes this task makes. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    paint();
  });
}

/** @param {Tab} tab */
export function openTab(tab) {
  state.tab = tab;
  keep("tab", tab, "sessionStorage");
  redraw();
}

/** @param {string} text */
export function say(text, ok = false) {
  state.said = { text, ok };
  clearTimeout(saidTimer);
  if (text) saidTimer = setTimeout(() => say(""), SAID_MS);
  redraw();
}

/**
 * A phrase of phone_page.toml.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function word(key, values = {}) {
  return (state.parts.words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {string} name
 * @param {"localStorage" | "sessionStorage"} [store]
 */
export function recall(name, store = "localStorage") {
  try {
    return window[store].getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @param {"localStorage" | "sessionStorage"} [store]
 */
export function keep(name, value, store = "localStorage") {
  try {
    window[store].setItem(name, value);
  } catch {
    // A browser that stores nothing only forgets the choice at a reload.
  }
}
