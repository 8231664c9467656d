// A seated player's page: who they are, one of four pages, and the tabs under the thumb.

/** @import {Me, Parts} from "./parts.js" */
/** @import {Tab} from "./state.js" */
import { playPage } from "./card.js";
import { h } from "./dom.js";
import { mapPage } from "./map.js";
import { face, languageButton, lifeBar } from "./pieces.js";
import { logPage, sheetPage } from "./reading.js";
import { keep, openTab, recall, state, word } from "./state.js";
import { isBusy } from "./taps.js";

const PAGES = { play: playPage, sheet: sheetPage, map: mapPage, log: logPage };
const TABS = /** @type {Tab[]} */ (Object.keys(PAGES));

let handoutRead = recall("handout", "sessionStorage");

/** @param {Parts} parts */
export function seatPage(parts) {
  const { card, handout, me, door } = parts;
  const open = TABS.includes(state.tab) ? state.tab : "play";
  if (open === "log" && handout) keep("handout", (handoutRead = handout.title), "sessionStorage");
  /** @type {Partial<Record<Tab, string | false>>} */
  const calls = {
    play: !!card?.urgent && state.link === "live" && word("your_move"),
    log: !!handout && handout.title !== handoutRead && word("news"),
  };
  const last = parts.log?.at(-1);
  const told = open === "map" || (open === "play" && card?.kind !== "wait");
  // The pages that are not open stay laid out, so each keeps its scroll.
  const panes = TABS.map((tab) =>
    h("div", { key: tab, id: tab, class: tab === open ? "pane" : "pane behind" }, PAGES[tab](parts)),
  );
  const tabs = TABS.map((tab) =>
    h(
      "button",
      {
        type: "button",
        "data-tab": tab,
        "aria-current": tab === open && "page",
        on: { click: () => openTab(tab) },
      },
      word(tab),
      tab !== open && calls[tab] && h("span", { class: "call" }, calls[tab]),
    ),
  );
  return [
    banner(me ?? { name: door?.name ?? "", initials: "", portrait: null, life: null, line: "" }),
    // One line high whatever it says, so that nothing moves under a finger.
    told && h("p", { key: "told", class: "told" }, !last?.heading && last?.title),
    h("main", { key: "seat", class: "panes", "data-busy": isBusy() }, panes),
    h("nav", { "aria-label": word("tabs") }, tabs),
  ];
}

/** @param {Me} me */
function banner({ name, initials, portrait, life, line }) {
  return h(
    "header",
    { key: "me" },
    h(
      "div",
      { class: "top" },
      face(initials, portrait),
      h(
        "div",
        { class: "who" },
        h(
          "div",
          { class: "spread" },
          h("strong", {}, name),
          life && h("span", { class: "points" }, `${life.now} / ${life.most}`),
        ),
        life && lifeBar(life.now / Math.max(life.most, 1)),
      ),
      languageButton(),
    ),
    line && h("p", { class: "hint stocks" }, line),
  );
}
