// Who acts when, and what is being cast.

/** @import {Order, OrderRow, Score} from "./parts.js" */
import { classes, h } from "./dom.js";
import { face, hint, initialsOf, lifeBar } from "./pieces.js";
import { word } from "./state.js";

/** @param {Order} order */
export function orderOf({ title, subtitle, rows, casts, scores }) {
  const spells = casts.map(({ who, what, left }) =>
    h("li", { class: "spread" }, h("span", {}, `${who}: ${what}`), h("span", { class: "note" }, left)),
  );
  return (
    rows.length > 0 &&
    h(
      "section",
      { key: "order", class: "order", "aria-label": word("order") },
      h("h2", {}, title || word("order")),
      subtitle && hint(subtitle),
      scores.length > 0 && h("ul", { class: "scores" }, scores.map(scoreOf)),
      h("ol", {}, rows.map(rowOf)),
      spells.length > 0 && h("h2", {}, word("casting")),
      spells.length > 0 && h("ul", { class: "casts" }, spells),
    )
  );
}

/** @param {OrderRow} row */
function rowOf(row) {
  const notes = [row.line, ...row.states].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: classes(row.turn && "turn", row.out && "out", row.mine && "mine"), "aria-current": row.turn },
    face(initialsOf(row.name), row.portrait, row.side),
    h(
      "div",
      { class: "who" },
      h(
        "div",
        { class: "spread" },
        h("span", { class: "name" }, row.turn && h("span", { "aria-hidden": true }, "▸ "), row.name),
        h("span", { class: "note" }, row.health),
      ),
      row.life !== null && lifeBar(row.life),
      notes && h("div", { class: "note" }, notes),
    ),
  );
}

/** @param {Score} score */
function scoreOf({ side, points, of, turn, wins, note }) {
  const notes = [wins ? word("wins") : turn && word("to_act"), note].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: classes("spread", (turn || wins) && "turn") },
    h("span", { class: "name" }, side, " ", h("span", { class: "note" }, notes)),
    h("strong", {}, of ? `${points} / ${of}` : String(points)),
  );
}
