// The table of decisions, newest first.

import { PLAYER } from "../game/player.js";
import { byId, make, say } from "./dom.js";

/** @import { Step } from "../game/game.js" */

/** Of each kind, so that the guard's rows never push out the player's. */
const MOST_ROWS = 100;

/** @param {Step} step */
export const reachOf = ({ event }) => (event ? `${+event.hearing_radius.toFixed(1)} m` : "silent");

/** @param {Step} step */
export const kindOf = ({ event, isHeardByGuard }) =>
  isHeardByGuard ? "heard" : event ? "sound" : "silence";

/** @param {"player" | "guard" | "divider"} kind @param {HTMLElement[]} cells */
function addRow(kind, cells) {
  const row = make("tr", { className: kind }, ...cells);
  byId("log").prepend(row);
  const oldest = byId("log").getElementsByClassName(kind)[MOST_ROWS];
  oldest?.remove();
  if (oldest)
    say("log-limit", `The list keeps each one's last ${MOST_ROWS} rows. A replay has them all.`);
  return row;
}

/** @param {Step} step */
export function logStep(step) {
  const { character, time_s, event, reason, explanation, isHeardByGuard } = step;
  const row = addRow(character === PLAYER ? "player" : "guard", [
    make("td", {}, time_s.toFixed(2)),
    make("td", {}, character === PLAYER ? "you" : "guard"),
    make("td", {}, event ? `${event.kind}, ${event.surface}, ${event.foot}` : "none"),
    make("td", {}, reachOf(step) + (isHeardByGuard ? ", heard" : "")),
    make("td", {}, make("code", {}, reason), " ", make("span", {}, explanation)),
  ]);
  row.classList.add(kindOf(step));
}

/** @param {string} text */
export function logDivider(text) {
  const cell = make("td", { colSpan: 5 }, text);
  addRow("divider", [cell]);
  return cell;
}
