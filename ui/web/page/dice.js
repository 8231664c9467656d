// The dice pad: one tap for each real die.

/** @import {Die, Roll} from "./parts.js" */
import { classes, h } from "./dom.js";
import { choice, hint } from "./pieces.js";
import { redraw, word } from "./state.js";
import { decide, once } from "./taps.js";

const MOST_KEYS = 30;

/** The dice given so far. A d100 is two real dice, and `tens` is the first of them. */
let given = nothingGiven("");

/** @param {string} roll */
function nothingGiven(roll) {
  return { roll, faces: /** @type {number[]} */ ([]), tens: /** @type {number | null} */ (null) };
}

/**
 * @param {string} card
 * @param {Roll} roll
 */
export function dicePad(card, roll) {
  const which = JSON.stringify([card, roll.name, roll.dice]);
  if (given.roll !== which) given = nothingGiven(which);
  const number = given.faces.length;
  const die = roll.dice[number];
  /** @param {number[]} faces */
  const hand = (faces) => {
    given = nothingGiven(which);
    decide({ roll: roll.name, faces });
  };
  /** @param {number} face */
  const give = (face) => {
    given = { roll: which, faces: [...given.faces, face], tens: null };
    if (given.faces.length === roll.dice.length) hand(given.faces);
  };
  const asks = [
    roll.dice.length > 1 && word("die", { number: number + 1, count: roll.dice.length }),
    roll.dice.length > 1 && !die.faces && word("sides", { sides: die.sides }),
    die && isPercentile(die) && word(given.tens === null ? "tens" : "units"),
  ].filter(Boolean);
  return h(
    "div",
    { key: "dice", class: "dice", role: "group", "aria-label": roll.title },
    hint(roll.prompt),
    asks.length > 0 && progress(asks.join(" · ")),
    die && pad(die, give, `${which} ${number}`),
    choice({ label: word("app_rolls") }, () => hand([]), { class: "app-rolls" }),
  );
}

/** @param {string} asks */
function progress(asks) {
  const shown = [...given.faces, ...(given.tens === null ? [] : [`${given.tens / 10}_`])];
  const erase = () => (given.tens === null ? given.faces.pop() : (given.tens = null));
  return h(
    "div",
    { key: "given", class: "given" },
    h(
      "p",
      { role: "status" },
      asks,
      shown.length > 0 && ` · ${word("so_far")} `,
      h("strong", {}, shown.join(", ")),
    ),
    h(
      "button",
      {
        type: "button",
        class: "sign",
        "aria-label": word("erase"),
        disabled: !shown.length,
        on: { click: once(erase) },
      },
      "←",
    ),
  );
}

/** @param {Die} die */
function isPercentile(die) {
  return die.sides === 100 && !die.faces;
}

/**
 * @param {Die} die
 * @param {(face: number) => void} give
 * @param {string} key tells this die from the one before
 */
function pad(die, give, key) {
  const { tens } = given;
  if (isPercentile(die)) {
    // 00 and 0 are read as 100.
    if (tens !== null) return keys(upTo(10), String, (units) => give(tens + units || 100));
    return keys(
      upTo(10),
      (digit) => `${digit}0`,
      (digit) => (given.tens = digit * 10),
    );
  }
  const faces = die.faces ? [...new Set(die.faces)] : upTo(die.sides).map((below) => below + 1);
  if (faces.length > MOST_KEYS) return field(Math.min(...faces), Math.max(...faces), give, key);
  return keys(faces, (face) => String(face).replace("-", "−"), give);
}

/** @param {number} count */
function upTo(count) {
  return [...Array(count).keys()];
}

/**
 * @param {number[]} faces
 * @param {(face: number) => string} written
 * @param {(face: number) => void} give
 */
function keys(faces, written, give) {
  const across = [5, 4, 3].find((count) => faces.length % count === 0) ?? 5;
  return h(
    "div",
    { key: "pad", class: classes("pad", `across-${across}`) },
    faces.map((face) =>
      h("button", { type: "button", on: { click: once(() => give(face)) } }, written(face)),
    ),
  );
}

/**
 * For a die, or a total, with too many faces for a key each.
 * @param {number} min
 * @param {number} max
 * @param {(face: number) => void} give
 * @param {string} key
 */
function field(min, max, give, key) {
  const name = word("face", { min, max });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    give(Number(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("face")));
    redraw();
  };
  const props = { name: "face", type: "number", inputmode: min >= 0 && "numeric", min, max, required: true };
  return h(
    "form",
    { key, class: "stepper", on: { submit } },
    h("input", { ...props, placeholder: name, "aria-label": name }),
    h("button", { class: "sign" }, word("enter")),
  );
}
