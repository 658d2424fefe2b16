// What tells the two sides apart: their names and their settings.

/** Of the word in which two names part, this much stays before the first letter that differs. */
const SHARED_LETTERS_KEPT = 2;
const MOST_SETTINGS_SPELLED_OUT = 3;

/** Splits each name where they part, so that a lack of room cuts what they share first. */
function nameSides() {
  const [a, b] = DATA.names.sides.map((name) => [...name]);
  const parting = a.findIndex((letter, index) => letter !== b[index]);
  const shared = parting < 0 ? a.length : parting;
  const wordStart = a.slice(0, shared).findLastIndex((letter) => /[^\p{L}\p{N}]/u.test(letter)) + 1;
  const split = a.join("") === b.join("") ? 0 : Math.max(wordStart, shared - SHARED_LETTERS_KEPT);
  [a, b].forEach((letters, side) => {
    const button = byId(["hear-a", "hear-b"][side]);
    button.title = DATA.names.sides[side];
    button.children[1].replaceChildren(
      html("span", { class: "shared" }, letters.slice(0, split).join("")),
      html("span", { class: "own" }, letters.slice(split).join("")),
    );
  });
}

function listSettings() {
  const { settings, names } = DATA;
  const [rulesA, rulesB] = names.rules;
  const first = settings.slice(0, MOST_SETTINGS_SPELLED_OUT);
  const rest = settings.length - first.length;
  const inFull = (/** @type {Setting} */ { name, values: [a, b] }) =>
    `${name} is ${a} in A and ${b} in B`;
  byId("settings-summary").textContent =
    settings.length === 0
      ? rulesA === rulesB
        ? `Both sides have the rules ${rulesA}`
        : `${rulesA} and ${rulesB} have the same settings`
      : rest === 0
        ? first.map(inFull).join("; ")
        : `${settings.length} settings differ: ${first.map(({ name }) => name).join(", ")} and ${rest} more`;
  const rows = [
    ["rules", ...names.rules],
    ["sounds", ...names.sounds],
    ...settings.map(({ name, values }) => [name, ...values]),
  ];
  byId("settings-table").append(table("", ["Setting", ...LETTERS], rows.map(tableRow)));
}
