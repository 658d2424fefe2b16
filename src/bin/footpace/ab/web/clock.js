// Game time, which is what the page shows. It differs from clip time after `--from` or a restart.

const LEAD_IN_S = 1;
const LONGEST_WAIT_S = 3;

/** Where to start playing, to hear a time in the clip soon. @param {number} time_s */
function leadIn_s(time_s) {
  return time_s > LONGEST_WAIT_S ? time_s - LEAD_IN_S : 0;
}

/** Such as 1:05.25, -0:03.00 or 2:00:00.00. @param {number} time_s */
function clockText(time_s, decimals = 2) {
  const rounded_s = Number(Math.abs(time_s).toFixed(decimals));
  const seconds = (rounded_s % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  const [hours, minutes] = [Math.floor(rounded_s / 3600), Math.floor(rounded_s / 60) % 60];
  const sign = time_s < 0 && rounded_s > 0 ? "-" : "";
  return `${sign}${hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes}:${seconds}`;
}

/** @param {Clock} clock @param {number} time_s */
function gameTime_s({ stretches }, time_s) {
  const [start_s, game_s] = stretches.findLast(([start_s]) => start_s <= time_s) ?? stretches[0];
  return game_s + time_s - start_s;
}

/** The round game times within a stretch of the clip. @param {Clock} clock @param {View} view @param {number} step_s */
function* ticks({ stretches }, view, step_s) {
  for (const [index, [start_s, game_s]] of stretches.entries()) {
    const offset_s = game_s - start_s;
    const end_s = Math.min(view.to_s, stretches[index + 1]?.[0] ?? Infinity);
    const first = Math.ceil((Math.max(view.from_s, start_s) + offset_s) / step_s);
    for (let tick = first; tick * step_s - offset_s < end_s; tick++) {
      yield { time_s: tick * step_s - offset_s, game_s: tick * step_s };
    }
  }
}
