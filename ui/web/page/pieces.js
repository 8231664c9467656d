// Small drawings that several pages share.

/** @import {Props} from "./dom.js" */
import { classes, h } from "./dom.js";
import { pictureAddress, switchLanguage } from "./link.js";
import { word } from "./state.js";
import { once } from "./taps.js";

const SIDE_COLOURS = 4;
const LOW_LIFE = 0.25;

/**
 * A button with a note at its far end. A refused one stays, and shows its reason. It still acts:
 * what has just been typed may have mended it, and only the server knows.
 * @param {{label: string, note?: string, refused?: string}} words
 * @param {() => void} act
 * @param {Props} [props]
 */
export function choice({ label, note, refused }, act, props = {}) {
  const click = once(act);
  return h(
    "button",
    {
      type: "button",
      ...props,
      class: `choice ${props.class ?? ""}`,
      "aria-disabled": !!refused,
      on: { click },
    },
    h("span", { class: "label" }, label),
    note && h("span", { class: "note" }, note),
    refused && h("span", { class: "refused" }, refused),
  );
}

/**
 * A button of one sign, which may be tapped as fast as one likes.
 * @param {string} sign
 * @param {string} name
 * @param {() => void} click
 * @param {Props} [props]
 */
export function signButton(sign, name, click, props = {}) {
  return h("button", { type: "button", class: "sign", "aria-label": name, ...props, on: { click } }, sign);
}

export function languageButton() {
  const lang = document.documentElement.lang === "ru" ? "en" : "ru";
  const props = { type: "button", class: "language", lang, "aria-label": word("other_language") };
  return h("button", { ...props, on: { click: switchLanguage } }, lang.toUpperCase());
}

/** @param {number} side */
export function sideClass(side) {
  return `side-${side % SIDE_COLOURS}`;
}

/**
 * As on its token.
 * @param {string} name
 */
export function initialsOf(name) {
  const [first = "", second = ""] = name;
  return first + (name.match(/\d{1,2}$/)?.[0] ?? second);
}

/**
 * @param {string} initials
 * @param {string | null} portrait
 */
export function face(initials, portrait, side = 0) {
  const picture = portrait && h("img", { src: pictureAddress(portrait), alt: "" });
  return h("span", { class: `face ${sideClass(side)}`, "aria-hidden": true }, picture || initials);
}

/** @param {number} share from 0 to 1 */
export function lifeBar(share) {
  const props = { class: classes(share <= LOW_LIFE && "low"), max: 1, value: Math.max(0, share) };
  return h("progress", { ...props, "aria-label": word("life") });
}

/** @param {string} text */
export function hint(text) {
  return h("p", { class: "hint" }, text);
}
