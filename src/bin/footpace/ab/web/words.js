// A decision in words.

/** The same decision within this time on the other side is taken for that one, moved. */
const LONGEST_SHIFT_S = 0.1;

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Mark} mark */
function whatWords({ reason, sound, steps }) {
  return sound
    ? `${sound.kind} on ${sound.surface} at ${sound.volume}`
    : reason.replaceAll("-", " ") + (steps > 1 ? `, ${steps} steps` : "");
}

/** @param {Mark} mark */
function standInWords({ sound }) {
  return sound?.stand_in ? `${sound.stand_in} stands in for ${sound.surface}` : "";
}

/** When it would have sounded, had it not waited. @param {Mark} mark */
function dueTime_s({ time_s, wait }) {
  return time_s - (wait?.length_ms ?? 0) / 1e3;
}

/** Whether the two are one decision, which the sides make at different times. @param {Mark} mark @param {Mark} rival */
function isMoved(mark, rival) {
  const isNear = (/** @type {(mark: Mark) => number} */ time_s) =>
    Math.abs(time_s(rival) - time_s(mark)) <= LONGEST_SHIFT_S;
  const isAlike = rival.reason === mark.reason && whatWords(rival) === whatWords(mark);
  const areSteps = [mark, rival].every(({ sound }) => ["step", "late"].includes(sound?.kind ?? ""));
  const hasWaited = Boolean(mark.wait || rival.wait);
  return (
    (isAlike && isNear(({ time_s }) => time_s)) || (areSteps && hasWaited && isNear(dueTime_s))
  );
}

/** @param {Mark} mark */
function waitWords({ wait, sound }) {
  if (!wait) return "";
  const { began_as, game_time_s, length_ms } = wait;
  return `${began_as} at ${clockText(game_time_s)}, ${length_ms} ms ${sound ? "late" : "earlier"}`;
}

/** @param {Mark} mark @param {string} unit */
function whyWords({ reason, wait, speed, threshold }, unit) {
  const against = threshold === null ? "" : `, threshold ${threshold}`;
  const reading = speed === null ? "" : ` Speed ${speed}\u00a0${unit}${against}.`;
  return DATA.reasons[wait?.cause && reason === "late" ? wait.cause : reason] + reading;
}

/** What the other side does in its place. @param {Track[]} tracks @param {SideMark} at */
function contrastWords(tracks, { side, mark }) {
  if (!mark.difference) return "";
  const [other, what] = [LETTERS[1 - side], whatWords(mark)];
  const rivals = tracks[1 - side].marks.filter((rival) => rival.difference);
  const moved = rivals.find((rival) => isMoved(mark, rival));
  if (moved && mark.other_takes) {
    return `In ${other}: ${standInWords(moved) || "the same decision, with other sounds"}.`;
  } else if (moved) {
    const shift_ms = Math.round((moved.time_s - mark.time_s) * 1e3);
    const volume = moved.sound?.volume === mark.sound?.volume ? "" : `, at ${moved.sound?.volume}`;
    if (shift_ms === 0) return `Nearly the same in ${other}${volume}.`;
    return `${Math.abs(shift_ms)} ms ${shift_ms > 0 ? "later" : "earlier"} in ${other}${volume}.`;
  }
  const instead = rivals.filter((rival) => rival.difference === mark.difference);
  if (instead.length === 0) return `Only in ${LETTERS[side]}.`;
  const told = (/** @type {Mark} */ rival) =>
    whatWords(rival) === what ? `${what}, for another reason` : whatWords(rival);
  return `In ${other}: ${instead.map(told).join("; ")}.`;
}

/** A line each: what was decided, how long it waited, why, and how it differs. @param {Subject} subject @param {SideMark} at */
function markLines({ comparison, tracks }, at) {
  const { mark } = at;
  const lines = {
    [mark.sound ? "what heard" : "what"]: whatWords(mark),
    "stand-in": standInWords(mark),
    wait: waitWords(mark),
    why: whyWords(mark, comparison.speed_unit),
    contrast: contrastWords(tracks, at),
  };
  return Object.entries(lines)
    .filter(([, text]) => text)
    .map(([name, text]) => html("span", { class: name }, text));
}

/** @param {Subject} subject @param {SideMark} at */
function markRow(subject, at) {
  return [
    html("span", { class: "time" }, clockText(at.mark.game_time_s)),
    ...markLines(subject, at),
  ];
}
