// The phones' page. It holds no rule and no wording: it draws the server's parts, and sends taps.

/** @import {Parts} from "./parts.js" */
import { classes, draw, h } from "./dom.js";
import { doorPage } from "./door.js";
import { groupsHeard } from "./groups.js";
import { stayConnected } from "./link.js";
import { measureMap, notePing } from "./map.js";
import { routeHeard } from "./route.js";
import { followTurn, screenPage } from "./screen.js";
import { seatPage } from "./seat.js";
import { paintWith, redraw, state, word } from "./state.js";
import { cardChanged, tappedLately } from "./taps.js";

const BUZZ_MS = [120, 80, 120];

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

function paint() {
  const { parts, link, said } = state;
  const { door, card } = parts;
  const seated = door?.state === "seated";
  const called = seated && link === "live" && card?.urgent;
  const cut = link === "lost" || link === "turned_away";
  if (door) document.documentElement.lang = door.language;
  document.documentElement.dataset.door = door?.state ?? "";
  root.dataset.link = link;
  const title = called ? `● ${word("your_move")}` : cut ? word("lost") : word("app");
  document.title = seated ? `${title} · ${door.name}` : title;
  draw(root, [
    h(
      "div",
      { key: "link", class: "lost", role: "alert" },
      cut && [h("strong", {}, word("lost")), h("p", {}, word(`${link}_hint`))],
    ),
    ...(seated ? seatPage(parts) : door?.state === "screen" ? screenPage(parts) : doorPage(door)),
    h("p", { key: "said", class: classes("said", !said.ok && "barred"), role: "alert" }, said.text),
    h("p", { key: "asked", class: "unseen", role: "status" }, called && card?.title),
  ]);
  measureMap();
  followTurn();
}

/** @param {Parts} before */
function heard(before) {
  const { card, tokens } = state.parts;
  notePing(tokens, !!before.door);
  if (card !== before.card) groupsHeard();
  if (card !== before.card || tokens !== before.tokens) routeHeard();
  if (card?.id === before.card?.id) return;
  cardChanged();
  // Not for a card that their own tap has brought. iOS has no vibration.
  if (card?.urgent && !tappedLately()) navigator.vibrate?.(BUZZ_MS);
}

paintWith(paint);
addEventListener("resize", redraw);
stayConnected(heard);
redraw();
