// The Play page: what this seat is asked now.

/** @import {Button, Card, Parts} from "./parts.js" */
import { beginAiming } from "./aim.js";
import { dicePad } from "./dice.js";
import { classes, h } from "./dom.js";
import { groupOf } from "./groups.js";
import { orderOf } from "./order.js";
import { choice, hint } from "./pieces.js";
import { stepsOf } from "./reading.js";
import { openTab, word } from "./state.js";
import { decide } from "./taps.js";

/** The card whose picks have been left for its dice. There is no room for both. */
let rolling = "";

/** @param {Parts} parts */
export function playPage({ card, order, map, log }) {
  if (!card) return [];
  const { roll, groups } = card;
  const atDice = roll && (!groups.length || rolling === card.id) ? roll : null;
  const main = card.buttons.filter((button) => button.main).map(buttonOf);
  const others = card.buttons.filter((button) => !button.main).map(buttonOf);
  if (roll && !atDice) {
    const toDice = () => (rolling = card.id);
    main.push(choice({ label: word("roll"), note: roll.title }, toDice, { key: "roll", class: "main" }));
  }
  if (atDice && groups.length) {
    others.unshift(
      choice({ label: word("back"), note: chosenOn(card) }, () => (rolling = ""), { key: "back" }),
    );
  } else if (map && card.moves.length) {
    others.unshift(choice({ label: word("open_map") }, () => openTab("map"), { key: "map" }));
  }
  // At the foot, since the list of whom to aim at may be long.
  if (map && card.aim && !atDice)
    main.unshift(choice({ label: word("aim_on_map") }, beginAiming, { key: "aim" }));
  // A new question is a new element, and so begins at its top.
  const key = `${card.id} ${!!atDice}`;
  return [
    h(
      "div",
      { key, class: "scroll card", "data-card": card.id, "data-kind": card.kind },
      h("h1", { class: classes(card.urgent && "urgent") }, unbroken(atDice?.title ?? card.title)),
      !atDice && groups.map(groupOf),
      !(atDice && groups.length) && card.notes.map(hint),
      others.length > 0 && h("div", { key: "buttons", class: "list buttons" }, others),
      atDice && dicePad(card.id, atDice),
      card.kind === "wait" && log && stepsOf(log.slice(-1)),
      order && !atDice && orderOf(order),
    ),
    main.length > 0 && h("div", { key: "main", class: "list foot" }, main),
  ];
}

/**
 * A line must not end in the middle of "d10 + 6".
 * @param {string} title
 */
function unbroken(title) {
  return title.replace(/ ([+−]) /g, "\u00a0$1\u00a0");
}

/** @param {Card} card */
function chosenOn({ groups }) {
  const chosen = groups.flatMap((group) => group.options.filter((option) => option.chosen));
  return chosen.map((option) => option.label).join(" · ");
}

/** @param {Button} button */
function buttonOf(button) {
  const props = { key: button.key, class: classes(button.main && "main"), "data-button": button.key };
  return choice(button, () => decide({ button: button.key }), props);
}
