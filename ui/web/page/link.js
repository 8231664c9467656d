// The line to the GM's computer: a stream of views in, requests out.

/** @import {Parts, Reply} from "./parts.js" */
import { keep, redraw, state, word } from "./state.js";

const SILENCE_MS = 12000; // the server beats every 5 s
const RETRY_MS = [250, 500, 1000, 2000];
const TURNED_AWAY_MS = 5000;
const REPLY_MS = 5000;
const TRIES = 3;

/** @type {EventSource | undefined} */
let stream;
let timer = 0;
let failures = 0;
/** @type {(before: Parts) => void} */
let heard = () => {};

/** @param {(before: Parts) => void} listener is told of each view, once it is in `state` */
export function stayConnected(listener) {
  heard = listener;
  // iOS drops a sleeping page's connection and tells nobody.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  addEventListener("pagehide", hangUp);
  connect();
}

export function switchLanguage() {
  state.language = document.documentElement.lang === "ru" ? "en" : "ru";
  keep("language", state.language);
  connect();
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
}

function connect() {
  hangUp();
  const opened = (stream = new EventSource(address("events")));
  opened.addEventListener("view", (event) => {
    const { whole, parts } = JSON.parse(event.data);
    const before = state.parts;
    state.parts = { ...(whole ? { words: before.words } : before), ...parts };
    state.link = "live";
    failures = 0;
    awaitBeat();
    heard(before);
    redraw();
  });
  opened.addEventListener("beat", awaitBeat);
  opened.addEventListener("error", () => {
    if (opened.readyState === EventSource.CLOSED) askWhy(opened);
    else retry();
  });
  awaitBeat();
}

/**
 * A stream does not tell a refusal from a dead network in every browser, but a plain request does.
 * @param {EventSource} failed
 */
async function askWhy(failed) {
  const reply = await fetch("./", { cache: "no-store" }).catch(() => null);
  if (failed === stream) retry(reply !== null && reply.status >= 400 && reply.status < 500);
}

function awaitBeat() {
  clearTimeout(timer);
  timer = setTimeout(retry, SILENCE_MS);
}

function retry(turnedAway = false) {
  hangUp();
  state.link = turnedAway ? "turned_away" : "lost";
  timer = setTimeout(connect, turnedAway ? TURNED_AWAY_MS : (RETRY_MS[failures++] ?? RETRY_MS.at(-1)));
  redraw();
}

/** @param {string} path */
function address(path) {
  return state.language ? `${path}?lang=${encodeURIComponent(state.language)}` : path;
}

/** @param {string} id */
export function pictureAddress(id) {
  return `picture/${encodeURIComponent(id)}`;
}

/**
 * Sends the same request again if no reply comes. The server knows a tap by its id, and takes it once.
 * @param {"join" | "leave" | "tap"} path
 * @param {object} request
 * @returns {Promise<Reply>}
 */
export async function post(path, request) {
  for (let tried = 0; tried < TRIES; tried++) {
    const patience = new AbortController();
    const waiting = setTimeout(() => patience.abort(), REPLY_MS);
    try {
      const response = await fetch(address(path), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(request),
        signal: patience.signal,
      });
      const isJson = response.headers.get("Content-Type")?.includes("json");
      return {
        ok: response.ok,
        says: response.ok ? "" : word("not_taken"),
        ...(isJson && (await response.json())),
      };
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[tried]));
    } finally {
      clearTimeout(waiting);
    }
  }
  connect();
  return { ok: false, says: word("no_reply") };
}
