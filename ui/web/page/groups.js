// The picks of a card: options, numbers and text.

/** @import {Group, Option} from "./parts.js" */
import { h } from "./dom.js";
import { choice, signButton } from "./pieces.js";
import { redraw, say, state, word } from "./state.js";
import { choose, leaveField } from "./taps.js";

// A reply may outrun the view that shows its effect.
const CATCH_UP_MS = 1000;

/**
 * Values that are on their way, so that the next tap builds on them and not on an older card.
 * @type {Map<string, {value: unknown}>}
 */
const sent = new Map();
/** Those of them that the server has taken. */
const taken = new Set();

/** @param {Group} group */
function slot(group) {
  return `${state.parts.card?.id} ${group.name}`;
}

/** The card has come again, with all that the server has taken. */
export function groupsHeard() {
  for (const [name, entry] of sent) if (taken.delete(entry)) sent.delete(name);
}

/**
 * @template Value
 * @param {Group} group
 * @param {Value} stored
 * @returns {Value}
 */
function valueOf(group, stored) {
  return /** @type {Value} */ (sent.get(slot(group))?.value ?? stored);
}

/**
 * @param {Group} group
 * @param {unknown} value
 */
async function set(group, value) {
  const [name, entry] = [slot(group), { value }];
  const forget = () => {
    taken.delete(entry);
    if (sent.get(name) === entry) sent.delete(name);
    redraw();
  };
  sent.set(name, entry);
  redraw();
  if (!(await choose({ group: group.name, value }))) return forget();
  taken.add(entry);
  setTimeout(forget, CATCH_UP_MS);
}

/** @param {Group} group */
export function groupOf(group) {
  const drawing = { chips: oneOf, list: oneOf, many: someOf, number, text }[group.style];
  return h(
    "div",
    { key: slot(group), class: "group", role: "group", "aria-label": group.label, "data-group": group.name },
    group.label && h("h2", {}, group.label),
    drawing(group),
  );
}

/**
 * @param {Option} option
 * @param {boolean} chosen
 * @param {() => void} act
 */
function optionButton(option, chosen, act) {
  const { refused } = option;
  return choice(option, refused ? () => say(refused) : act, {
    key: option.key,
    "data-key": option.key,
    "aria-pressed": String(chosen),
  });
}

/** @param {Group} group */
function oneOf(group) {
  const chosen = valueOf(group, group.options.find((option) => option.chosen)?.key);
  return h(
    "div",
    { class: group.style },
    group.options.map((option) => optionButton(option, option.key === chosen, () => set(group, option.key))),
  );
}

/** @param {Group} group */
function someOf(group) {
  const chosen = valueOf(
    group,
    group.options.filter((option) => option.chosen).map((option) => option.key),
  );
  const buttons = group.options.map((option) => {
    const on = chosen.includes(option.key);
    const toggled = on ? chosen.filter((key) => key !== option.key) : [...chosen, option.key];
    // What is chosen can always be taken off again.
    const shown = on && option.refused ? { ...option, note: option.refused, refused: "" } : option;
    return optionButton(shown, on, () => set(group, toggled));
  });
  return h("div", { class: "list many" }, buttons);
}

/** @param {Group} group */
function number(group) {
  const [least, most] = [group.least ?? -Infinity, group.most ?? Infinity];
  const value = valueOf(group, group.value ?? "");
  /** @param {number} by */
  const step = (by) => () => {
    leaveField();
    set(group, Math.max(least, Math.min(most, Number(valueOf(group, value)) + by)));
  };
  /** @param {Event} event */
  const change = ({ target }) => {
    const typed = /** @type {HTMLInputElement} */ (target).valueAsNumber;
    set(group, Number.isNaN(typed) ? "" : typed);
  };
  const props = {
    type: "number",
    inputmode: "decimal",
    step: "any",
    min: group.least,
    max: group.most,
    value,
  };
  return h(
    "div",
    { class: "stepper" },
    signButton("−", word("less", { name: group.label }), step(-1), { disabled: Number(value) <= least }),
    h("input", { ...props, "aria-label": group.label, on: { change } }),
    signButton("+", word("more", { name: group.label }), step(1), { disabled: Number(value) >= most }),
  );
}

/** @param {Group} group */
function text(group) {
  /** @param {Event} event */
  const change = ({ target }) => set(group, /** @type {HTMLInputElement} */ (target).value);
  const props = { type: "text", maxlength: group.most, value: valueOf(group, group.value ?? "") };
  return h("input", { ...props, "aria-label": group.label, enterkeyhint: "done", on: { change } });
}
