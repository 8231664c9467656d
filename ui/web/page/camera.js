// Which part of the map shows. Pixels are counted from the middle of its frame.

/** @import {Corners, Ground, Point} from "./parts.js" */

const MARGIN = 16;
const CLOSEST_UNITS = 4; // across the frame

export class Camera {
  width = 1;
  height = 1;
  /** @type {Point} */
  centre = [0, 0];
  /** Pixels to one unit. */
  zoom = 1;
  /** Until it is moved by hand, it shows all that is known of the map. */
  steered = false;
  /** @type {Point} */
  extent = [1, 1];

  /** @param {Ground} map */
  follow({ width, height, seen }) {
    if (width !== this.extent[0] || height !== this.extent[1]) this.steered = false;
    this.extent = [width, height];
    if (this.steered) return;
    const [left, top, right, bottom] = seen?.length ? boxOf(seen) : [0, 0, width, height];
    this.centre = [(left + right) / 2, (top + bottom) / 2];
    this.zoom = this.zoomToFit(right - left, bottom - top);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  zoomToFit(width, height) {
    return Math.min(Math.max(this.width - MARGIN, 1) / width, Math.max(this.height - MARGIN, 1) / height);
  }

  /**
   * Zooms, and brings what was under one pixel to another.
   * @param {Point} from
   * @param {Point} to
   */
  move(from, to, factor = 1) {
    const [x, y] = this.toMap(from);
    const whole = this.zoomToFit(...this.extent);
    this.zoom = within(this.zoom * factor, whole / 2, Math.max(whole * 4, this.width / CLOSEST_UNITS));
    this.centre = this.onMap([x - to[0] / this.zoom, y - to[1] / this.zoom]);
    this.steered = true;
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  onMap([x, y]) {
    return [within(x, 0, this.extent[0]), within(y, 0, this.extent[1])];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toMap([x, y]) {
    return [this.centre[0] + x / this.zoom, this.centre[1] + y / this.zoom];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toPixel([x, y]) {
    return [(x - this.centre[0]) * this.zoom, (y - this.centre[1]) * this.zoom];
  }
}

/** @type {(value: number, least: number, most: number) => number} */
function within(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @type {(a: Point, b: Point) => number} */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @type {(boxes: Corners[]) => Corners} */
export function boxOf(boxes) {
  return boxes.reduce(
    (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])],
    boxes[0] ?? [0, 0, 0, 0],
  );
}
