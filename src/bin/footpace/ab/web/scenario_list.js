// The list of scenarios, and the menu that takes its place on a narrow screen.

/** @param {(index: number) => void} onChoice */
function listScenarios(onChoice) {
  DATA.comparisons.forEach(({ name, clips, counts }, index) => {
    const identical = clips.first_difference_s === null;
    const numbers = SIDES.map((side) =>
      html("span", { class: `count sighted ${SIDE_CLASSES[side]}` }, String(counts[side].sounds)),
    );
    const button = html(
      "button",
      { title: name },
      html("span", { class: "name" }, name),
      ...numbers,
    );
    if (identical)
      button.children[0].after(
        html("span", { class: "notice", role: "img", "aria-label": "identical clips" }, "="),
      );
    button.onclick = () => onChoice(index);
    byId("scenario-list").append(html("li", {}, button));
    byId("scenario-menu").append(
      html("option", { value: index }, identical ? `${name} (identical)` : name),
    );
  });
  byId("scenario-menu").onchange = () => onChoice(Number(control("scenario-menu").value));
}

/** @param {number} shownIndex */
function markScenario(shownIndex) {
  control("scenario-menu").value = String(shownIndex);
  const buttons = byId("scenario-list").querySelectorAll("button");
  buttons.forEach((button, index) =>
    button.setAttribute("aria-current", String(index === shownIndex)),
  );
  // Focus left on another scenario would go back to it at the next Enter.
  if (byId("scenario-list").matches(":focus-within")) buttons[shownIndex].focus();
  // Not `scrollIntoView`, after which Tab would start from here and miss the skip link.
  const [list, { offsetTop, offsetHeight }] = [byId("scenario-list"), buttons[shownIndex]];
  list.scrollTop = clamp(list.scrollTop, offsetTop + offsetHeight - list.clientHeight, offsetTop);
}
