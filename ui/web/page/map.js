// The Map page. The ground is scaled as a whole; tokens and words are placed in pixels, to stay readable.

/** @import {Card, Ground, Parts, Pieces, Point, Token} from "./parts.js" */
/** @import {Route} from "./route.js" */
import { endAiming, isAiming } from "./aim.js";
import { boxOf } from "./camera.js";
import { classes, h } from "./dom.js";
import { camera, pointedAt, steering } from "./fingers.js";
import { areasOf, groundOf } from "./ground.js";
import { pictureAddress } from "./link.js";
import { choice, hint, sideClass, signButton } from "./pieces.js";
import { dropRoute, routeNow, takeRoute } from "./route.js";
import { redraw, word } from "./state.js";

const LEAST_RADIUS = 9;
const PORTRAIT_RADIUS = 14;
const LETTER_PX = 8;
const ZOOM_STEP = 1.6;
const PING_MS = 2400;

let ping = { n: -1, until: 0 };

/** @param {Parts} parts */
export function mapPage({ map, tokens, card }) {
  if (!map || !tokens) return [h("div", { class: "scroll" }, hint(word("no_map")))];
  const aiming = isAiming() ? card : undefined;
  const route = aiming ? null : routeNow();
  const moves = aiming ? [] : (card?.moves ?? []);
  const pieces = card?.aim ? { ...tokens, areas: [...tokens.areas, ...card.aim] } : tokens;
  const pointed = tokens.tokens.find((token) => token.name === pointedAt);
  const about = pointed && [pointed.name, pointed.note].filter(Boolean).join(" · ");
  // The bar lies over the map, so that the map does not shift under a finger as its words change.
  const bar = aiming
    ? aimBar(aiming)
    : route?.path.length
      ? routeBar(route)
      : [about && h("p", {}, about), moves.length > 0 && hint(word("drag_hint"))].filter(Boolean);
  return [
    h(
      "div",
      { key: "map", class: "map" },
      board(map, pieces, moves, route),
      zoomButtons(),
      bar.length > 0 && h("div", { key: "bar", class: "map-bar" }, bar),
    ),
  ];
}

/** Tells the camera the size of the frame that has just been drawn. */
export function measureMap() {
  const { width, height } = document.querySelector(".board")?.getBoundingClientRect() ?? camera;
  if (!width || (width === camera.width && height === camera.height)) return;
  Object.assign(camera, { width, height });
  redraw();
}

/**
 * A ping shows for a moment, and not again after a reconnection.
 * @param {Pieces | null | undefined} tokens
 * @param {boolean} live false for the first view, whose ping is an old one
 */
export function notePing(tokens, live) {
  if (!tokens?.ping || tokens.ping.n === ping.n) return;
  ping = { n: tokens.ping.n, until: live ? performance.now() + PING_MS : 0 };
  setTimeout(redraw, PING_MS + 10);
}

/**
 * @param {Ground} map
 * @param {Pieces} pieces
 * @param {string[]} moves
 * @param {Route | null} route
 */
export function board(map, pieces, moves = [], route = null) {
  camera.follow(map);
  const { width, height, zoom } = camera;
  const mover = pieces.tokens.find((token) => token.id === route?.token);
  /** @param {Token} token */
  const layer = (token) => (token.out ? 0 : 1 + Number(token.turn || moves.includes(token.id)));
  const tokens = [...pieces.tokens].sort((a, b) => layer(a) - layer(b));
  const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
  return h(
    "svg",
    { class: "board", viewBox, role: "group", "aria-label": word("map"), on: steering },
    h("g", { key: "units", transform: `${at([0, 0])} scale(${zoom})` }, groundOf(map), areasOf(pieces.areas)),
    map.terrain.map(terrainName),
    pieces.areas.map(areaName),
    route && mover && routeOf(route, mover),
    tokens.map((token) => tokenOf(token, moves.includes(token.id), token === mover)),
    pieces.ping &&
      performance.now() < ping.until &&
      h(
        "g",
        { key: `ping ${ping.n}`, transform: at([pieces.ping.x, pieces.ping.y]) },
        h("circle", { class: "ping", r: 48 }),
      ),
  );
}

/** @param {Point} point */
function at(point) {
  return `translate(${camera.toPixel(point)})`;
}

/** @param {Token} token */
function radiusOf(token) {
  return Math.max(LEAST_RADIUS, token.radius * camera.zoom);
}

/** @param {Point[][]} pieces */
function around(pieces) {
  return boxOf(pieces.flat().map(([x, y]) => [x, y, x, y]));
}

/**
 * On each patch that has room for the word.
 * @param {Ground["terrain"][number]} patch
 */
function terrainName({ kind, pieces }) {
  const [left, top, right, bottom] = around(pieces);
  const name = word(kind).toLowerCase();
  const fits =
    (right - left) * camera.zoom > name.length * LETTER_PX && (bottom - top) * camera.zoom > 2 * LETTER_PX;
  return (
    fits && h("text", { class: "tag terrain", transform: at([(left + right) / 2, (top + bottom) / 2]) }, name)
  );
}

/** @param {Pieces["areas"][number]} area */
function areaName({ pieces, label }) {
  const [left, top, right] = around(pieces);
  return label && h("text", { class: "tag", y: 10, transform: at([(left + right) / 2, top]) }, label);
}

/**
 * @param {Token} token
 * @param {boolean} movable
 * @param {boolean} moving
 */
function tokenOf(token, movable, moving) {
  const r = radiusOf(token);
  const portrait = r >= PORTRAIT_RADIUS && token.portrait;
  const look = [token.out && "out", token.stealth && "stealth", movable && "movable", moving && "moving"];
  const props = {
    key: token.name,
    class: classes("token", sideClass(token.side), token.mine && "mine", ...look),
  };
  return h(
    "g",
    { ...props, transform: at([token.x, token.y]), role: "img", "aria-label": token.name },
    (token.turn || movable) && h("circle", { key: "halo", class: "halo", r: r + 4 }),
    h("circle", { class: "base", r }),
    portrait
      ? h("image", {
          href: pictureAddress(portrait),
          x: 2 - r,
          y: 2 - r,
          width: 2 * r - 4,
          height: 2 * r - 4,
          preserveAspectRatio: "xMidYMid slice",
        })
      : h("text", { "font-size": r }, token.label),
    token.out &&
      h("path", {
        class: "cross",
        d: `M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}`,
        transform: "scale(.7)",
      }),
    token.life !== null &&
      !token.out &&
      h("rect", { class: "life", x: -r, y: r + 2, width: 2 * r * token.life, height: 3 }),
    (token.name === pointedAt || token.turn) &&
      h("text", { key: "name", class: "tag", y: r + 16 }, token.name),
  );
}

/**
 * @param {Route} route
 * @param {Token} token
 */
function routeOf({ path, priced, fresh }, token) {
  // The server's path may differ: it snaps to the grid, and stops at a foe's base.
  const points = fresh && priced?.path.length ? priced.path : path;
  const end = points.at(-1);
  const pixels = [/** @type {Point} */ ([token.x, token.y]), ...points].map((point) => camera.toPixel(point));
  return (
    end &&
    h(
      "g",
      { key: "route", class: classes("route", priced?.refused && "barred") },
      h("polyline", { points: pixels.join(" ") }),
      h("circle", { r: radiusOf(token), transform: at(end) }),
    )
  );
}

/** @param {Route} route */
function routeBar({ priced, fresh }) {
  const refused = priced?.refused ?? "";
  return [
    h(
      "p",
      { key: "price", role: "status", class: "price" },
      priced?.label,
      " ",
      h("span", { class: "refused" }, refused),
    ),
    h(
      "div",
      { class: "pair" },
      choice({ label: word("cancel") }, dropRoute),
      choice({ label: word("go") }, takeRoute, { class: "main", disabled: !fresh || !!refused }),
    ),
  ];
}

/** @param {Card} card */
function aimBar({ buttons }) {
  const refused = buttons.find((button) => button.main)?.refused;
  return [
    h(
      "p",
      { key: "price", role: "status", class: "price" },
      word("aim_hint"),
      " ",
      h("span", { class: "refused" }, refused),
    ),
    h("div", { class: "list" }, choice({ label: word("aimed") }, endAiming, { class: "main" })),
  ];
}

function zoomButtons() {
  /** @param {number} factor */
  const zoom = (factor) => () => {
    camera.move([0, 0], [0, 0], factor);
    redraw();
  };
  const fit = () => {
    camera.steered = false;
    redraw();
  };
  return h(
    "div",
    { key: "zoom", class: "zoom" },
    signButton("□", word("fit"), fit),
    signButton("−", word("zoom_out"), zoom(1 / ZOOM_STEP)),
    signButton("+", word("zoom_in"), zoom(ZOOM_STEP)),
  );
}
