// The words around the timeline, for one comparison.

/** @param {Comparison} comparison */
function showWords(comparison) {
  const { name, listen_for, difference, left_out, clips, characters } = comparison;
  document.title = `${name} · footpace A/B`;
  byId("name").textContent = name;
  byId("listen-for").textContent = listen_for;
  byId("difference").textContent = difference;
  byId("left-out").textContent = left_out.join(" ");
  byId("empty").textContent = characters.length === 0 ? emptyWords(comparison.clock) : "";
  byId("compare").hidden = characters.length === 0;
  for (const side of SIDES) {
    byId(["hear-a", "hear-b"][side]).children[2].textContent = clips[side].tally;
  }
  byId("character").hidden = characters.length < 2;
  byId("character").replaceChildren(
    ...characters.map((character) =>
      html("option", { value: character.number }, characterWords(character)),
    ),
  );
  const link = (/** @type {string} */ file) => html("a", { href: fileUrl(file) }, file);
  const [startA, startB] = clips.map((clip) => clockText(clip.reel_start_s, 1));
  byId("files").replaceChildren(
    ...[link(clips[0].file), " · ", link(clips[1].file), " · ", link("reel.wav")],
    `, with A at ${startA} and B at ${startB}`,
  );
}

/** @param {Character} character */
function characterWords({ number, sounds: [inA, inB], differences, aspects }) {
  const how = differences > 0 ? counted(differences, "difference") : "same decisions";
  return `Character ${number}: ${inA} in A, ${inB} in B${aspects.length > 0 ? `, ${how}` : ""}`;
}

/** @param {Clock} clock */
function emptyWords({ stretches: [[, from_s]], last_frame_s }) {
  if (last_frame_s === null) return "This input has no frames, so the clips are empty.";
  const [end, from] = [clockText(last_frame_s), clockText(from_s)];
  return `This input ends at ${end}, before the clips begin at ${from}, so they are empty. Run footpace ab with an earlier --from.`;
}
