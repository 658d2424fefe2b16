// The words around the timeline, for one comparison.

/** @param {Subject} subject @param {boolean} isBlind */
function showWords(subject, isBlind) {
  const { name, listen_for, difference, left_out, clips, counts, characters } = subject.comparison;
  document.title = `${name} · footpace A/B`;
  byId("name").textContent = name;
  byId("listen-for").textContent = listen_for;
  byId("difference").textContent = difference;
  byId("left-out").textContent = left_out.join(" ");
  byId("empty").textContent = characters.length === 0 ? emptyWords(subject.comparison.clock) : "";
  byId("compare").hidden = characters.length === 0;
  for (const side of SIDES) {
    byId(["hear-a", "hear-b"][side]).children[2].textContent = counts[side].in_full;
  }
  const standIns = SIDES.flatMap((side) =>
    counts[side].stand_ins.map((words) => `${LETTERS[side]} plays ${words}.`),
  );
  byId("levels").textContent = [loudnessWords(subject.clips), ...standIns].join(" ");
  showCharacters(subject, isBlind);
  const link = (/** @type {string} */ file) => html("a", { href: fileUrl(file) }, file);
  const [startA, startB] = subject.comparison.reel_starts_s.map((time_s) => clockText(time_s, 1));
  byId("files").replaceChildren(
    ...[link(clips.sides[0].file), " · ", link(clips.sides[1].file), " · ", link("reel.wav")],
    `, with A at ${startA} and B at ${startB}`,
  );
}

/** @param {Clips} clips */
function loudnessWords({ sides }) {
  const each = sides.map(({ lufs, waveform }, side) => {
    const unmeasured = waveform.some(Boolean) ? "not measurable" : "silent";
    return `${LETTERS[side]} is ${lufs === null ? unmeasured : `${lufs.toFixed(1)}\u00a0LUFS`}`;
  });
  const [a, b] = sides.map(({ lufs }) => lufs);
  if (a === null || b === null) return `${each.join(" and ")}.`;
  const gap = Math.abs(b - a).toFixed(1);
  const words =
    gap === "0.0" ? "they are as loud" : `${LETTERS[Number(b > a)]} is ${gap}\u00a0dB louder`;
  return `${each.join(" and ")}, so ${words}.`;
}

/** @param {Subject} subject @param {boolean} isBlind */
function showCharacters({ comparison, character, clips }, isBlind) {
  byId("who").hidden = comparison.characters.length < 2;
  byId("character").replaceChildren(
    ...comparison.characters.map((it) =>
      html("option", { value: it.number }, `Character ${it.number}${isBlind ? "" : partWords(it)}`),
    ),
  );
  control("character").value = character.number;
  setPressed("alone", clips !== comparison.clips);
  setDisabled("alone", !character.alone);
  byId("not-alone").textContent = character.alone
    ? ""
    : `To hear this one alone, run footpace ab with --alone ${character.number}.`;
}

/** @param {Character} character */
function partWords({ sounds: [inA, inB], differences, aspects }) {
  const how = differences > 0 ? counted(differences, "difference") : "same decisions";
  return `: ${inA} in A, ${inB} in B${aspects.length > 0 ? `, ${how}` : ""}`;
}

/** @param {Clock} clock */
function emptyWords({ stretches: [[, from_s]], last_frame_s }) {
  if (last_frame_s === null) return "This input has no frames, so the clips are empty.";
  const [end, from] = [clockText(last_frame_s), clockText(from_s)];
  return `This input ends at ${end}, before the clips begin at ${from}, so they are empty. Run footpace ab with an earlier --from.`;
}
