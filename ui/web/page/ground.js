// What lies under the tokens, in the map's own units.

/** @import {Corners, Ground, Pieces, Point} from "./parts.js" */
import { classes, h, kept } from "./dom.js";
import { pictureAddress } from "./link.js";

const MOST_GRID_LINES = 400;

/** @param {Corners[]} lines */
function linesPath(lines) {
  return lines.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");
}

/** @param {Point[][]} pieces */
function shapesPath(pieces) {
  return pieces.map((points) => `M${points.join("L")}Z`).join("");
}

/**
 * One that the fog has cut comes in strips, whose edges are not its own.
 * @param {string} kind
 * @param {Point[][]} pieces
 */
function patch(kind, pieces) {
  return h("path", { class: classes("patch", kind, pieces.length > 1 && "cut"), d: shapesPath(pieces) });
}

/** @param {Ground} map */
function gridOf({ grid, width, height }) {
  if (!grid || (width + height) / grid.step > MOST_GRID_LINES) return null;
  /** @type {(origin: number, end: number) => number[]} */
  const stops = (origin, end) => {
    const first = origin - Math.floor(origin / grid.step) * grid.step;
    return Array.from(
      { length: Math.floor((end - first) / grid.step) + 1 },
      (_, at) => first + at * grid.step,
    );
  };
  const down = stops(grid.x, width).map((x) => `M${x} 0V${height}`);
  const across = stops(grid.y, height).map((y) => `M0 ${y}H${width}`);
  return h("path", { class: "grid", d: [...down, ...across].join("") });
}

/**
 * Covers all but the rectangles, which do not overlap.
 * @param {Ground} map
 * @param {Corners[] | null} clear
 * @param {string} kind
 */
function fog({ width, height }, clear, kind) {
  const boxes = clear && [[0, 0, width, height], ...clear];
  const d = boxes?.map(([x1, y1, x2, y2]) => `M${x1} ${y1}H${x2}V${y2}H${x1}Z`).join("");
  return d && h("path", { class: `fog ${kind}`, d });
}

export const groundOf = kept((/** @type {Ground} */ map) => {
  const { id, ...place } = map.picture ?? {};
  return h(
    "g",
    { key: "ground" },
    h("rect", { class: "table", width: map.width, height: map.height }),
    id && h("image", { href: pictureAddress(id), preserveAspectRatio: "none", ...place }),
    gridOf(map),
    map.terrain.map(({ kind, pieces }) => patch(kind, pieces)),
    fog(map, map.lit, "dim"),
    fog(map, map.seen, "dark"),
    h("path", { class: "wall", d: linesPath(map.walls) }),
    map.doors.map(({ line, kind, open }) =>
      h("path", {
        class: classes("gate", open ? "open" : kind, open === null && "unsure"),
        d: linesPath([line]),
      }),
    ),
  );
});

export const areasOf = kept((/** @type {Pieces["areas"]} */ areas) =>
  h(
    "g",
    { key: "areas" },
    areas.map(({ kind, pieces }) => patch(kind, pieces)),
  ),
);
