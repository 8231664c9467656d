// The Play page: what this seat is asked now.

/** @import {Button, Parts} from "./parts.js" */
import { dicePad } from "./dice.js";
import { classes, h } from "./dom.js";
import { groupOf } from "./groups.js";
import { orderOf } from "./order.js";
import { choice, hint } from "./pieces.js";
import { openTab, word } from "./state.js";
import { decide } from "./taps.js";

/** @param {Parts} parts */
export function playPage({ card, order, map }) {
  if (!card) return [];
  const main = card.buttons.filter((button) => button.main);
  const others = card.buttons.filter((button) => !button.main).map(buttonOf);
  if (map && card.moves.length)
    others.unshift(choice({ label: word("open_map") }, () => openTab("map"), { key: "map" }));
  return [
    // A new question is a new element, and so begins at its top.
    h(
      "div",
      { key: card.id, class: "scroll card", "data-card": card.id, "data-kind": card.kind },
      h("h1", { class: classes(card.urgent && "urgent") }, card.title),
      card.groups.map(groupOf),
      card.notes.map(hint),
      card.roll && card.roll.title !== card.title && h("h2", { key: "roll", class: "roll" }, card.roll.title),
      card.roll && dicePad(card.id, card.roll),
      others.length > 0 && h("div", { key: "buttons", class: "list buttons" }, others),
      order && !card.roll && orderOf(order),
    ),
    main.length > 0 && h("div", { key: "main", class: "list foot" }, main.map(buttonOf)),
  ];
}

/** @param {Button} button */
function buttonOf(button) {
  const props = { key: button.key, class: classes(button.main && "main"), "data-button": button.key };
  return choice(button, () => decide({ button: button.key }), props);
}
