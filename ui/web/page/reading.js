// The Sheet and Log pages, with handouts and the recap.

/** @import {Block, Fact, Page, Parts, Sheet, Span, Step} from "./parts.js" */
import { classes, h } from "./dom.js";
import { wayOut } from "./door.js";
import { pictureAddress } from "./link.js";
import { hint } from "./pieces.js";
import { word } from "./state.js";

const DEEPEST = 3;

/** @param {Parts} parts */
export function sheetPage({ sheet = [] }) {
  const sheets = sheet.map((one, index) =>
    sheet.length > 1
      ? h("details", { key: one.name, open: index === 0 }, h("summary", {}, one.name), sectionsOf(one))
      : h("div", {}, sectionsOf(one)),
  );
  return h("div", { class: "scroll sheet" }, sheets.length ? sheets : hint(word("no_sheet")), wayOut());
}

/** @param {Sheet} sheet */
function sectionsOf({ sections }) {
  return sections.map(({ title, lines }) =>
    h("section", { key: title }, title && h("h2", {}, title), h("dl", {}, lines.map(factOf))),
  );
}

/** @param {Fact} fact */
function factOf({ label, value }) {
  return h("div", {}, h("dt", {}, label), h("dd", {}, value));
}

/** @param {Parts} parts */
export function logPage({ log = [], handout, handouts = [], recap }) {
  const earlier = handouts.filter((page) => page.title !== handout?.title);
  return h(
    "div",
    { class: "scroll" },
    handout && folded(handout, word("shown"), true),
    earlier.length > 0 &&
      h(
        "details",
        { key: "handouts" },
        h("summary", {}, word("handouts"), h("span", { class: "note" }, String(earlier.length))),
        earlier.map((page) => folded(page, "")),
      ),
    recap && folded(recap, word("recap")),
    log.length ? stepsOf(log) : hint(word("no_log")),
  );
}

/**
 * The newest comes first.
 * @param {Step[]} log
 */
export function stepsOf(log) {
  const steps = log.map(({ n, title, lines, dice, heading }) =>
    h(
      "li",
      { key: String(n), class: classes(heading && "heading") },
      h("p", {}, title),
      [...dice, ...lines].map((line) => h("p", { class: "note" }, line)),
    ),
  );
  return h("ol", { key: "log", class: "log", "aria-label": word("log") }, steps.reverse());
}

/**
 * @param {Page} page
 * @param {string} note
 */
function folded(page, note, open = false) {
  const summary = h("summary", {}, page.title, h("span", { class: "note" }, note));
  return h("details", { key: `${open} ${page.title}`, open }, summary, articleOf(page));
}

/** @param {Page} page */
export function articleOf(page) {
  return h("article", {}, page.blocks.map(blockOf));
}

/** @param {Block} block */
function blockOf({ kind, level, marker, quoted, spans, rows }) {
  if (kind === "rule") return h("hr");
  if (kind === "table") {
    const cells = rows.map((row, index) =>
      h(
        "tr",
        {},
        row.map((cell) => h(index ? "td" : "th", {}, cell.map(spanOf))),
      ),
    );
    return h("div", { class: "wide", tabindex: 0 }, h("table", {}, h("tbody", {}, cells)));
  }
  if (kind === "heading") return h(level > 1 ? "h4" : "h3", {}, spans.map(spanOf));
  const props = { class: classes(!!quoted && "quoted", level > 0 && `depth-${Math.min(level, DEEPEST)}`) };
  return h(kind === "code" ? "pre" : "p", props, marker && `${marker} `, spans.map(spanOf));
}

/** @param {Span} span */
function spanOf({ text, styles, picture }) {
  if (picture) return h("img", { src: pictureAddress(picture), alt: text, loading: "lazy" });
  return styles.length ? h("span", { class: styles.join(" ") }, text) : text;
}
