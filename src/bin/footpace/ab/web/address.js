// The address holds the view, so that Back, a reload and a link all return to it.

/**
 * @typedef {object} Place What is left out has its default.
 * @property {string} [scenario]
 * @property {string} [character]
 * @property {boolean} [alone]
 * @property {TestName} [test]
 * @property {boolean} [hearsB]
 * @property {number} [at_s]
 * @property {number} [from_s]
 * @property {number} [span_s]
 * @property {boolean} [torso]
 */

/** Browsers refuse a flood of changes to the address, as a drag would make. */
const ADDRESS_DELAY_MS = 200;

/** @type {Record<TestName, string>} */
const MODE_OF_TEST = { abx: "blind", preference: "preference" };

/** Never a bare name, with which the browser would scroll to any element of that id. @param {Place} place */
function addressOf({ scenario, character, alone, test, hearsB, at_s, from_s, span_s, torso }) {
  const seconds = (/** @type {number | undefined} */ time_s) => time_s && Number(time_s.toFixed(3));
  const fields = {
    ...{
      scenario,
      character,
      alone: alone && 1,
      mode: test && MODE_OF_TEST[test],
      hear: hearsB && "b",
    },
    ...{ at: seconds(at_s), from: seconds(from_s), span: seconds(span_s), torso: Number(torso) },
  };
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  return `#${given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&")}`;
}

/** @returns {Place} */
function placeInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  function number(name) {
    const value = parseFloat(fields.get(name) ?? "");
    return Number.isFinite(value) ? value : undefined;
  }
  return {
    scenario: fields.get("scenario") ?? undefined,
    character: fields.get("character") ?? undefined,
    alone: fields.has("alone"),
    test: TEST_NAMES.find((test) => MODE_OF_TEST[test] === fields.get("mode")),
    hearsB: fields.get("hear") === "b",
    at_s: number("at"),
    from_s: number("from"),
    span_s: number("span"),
    torso: fields.has("torso") ? fields.get("torso") === "1" : undefined,
  };
}

class Address {
  #here;
  #show;
  #timer = 0;

  /** @param {() => Place} here @param {(place: Place) => void} show */
  constructor(here, show) {
    this.#here = here;
    this.#show = show;
    addEventListener("popstate", () => show(placeInAddress()));
    // These end an action, which a reload may follow at once.
    for (const end of ["click", "keyup", "change"]) addEventListener(end, () => this.#write());
  }

  /** Makes a step that Back undoes. @param {Place} place */
  go(place) {
    this.#write();
    this.#show(place);
    history.pushState(null, "", addressOf(this.#here()));
  }

  noteChange() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#write(), ADDRESS_DELAY_MS);
  }

  #write() {
    const address = addressOf(this.#here());
    if (address !== location.hash) history.replaceState(null, "", address);
  }
}
