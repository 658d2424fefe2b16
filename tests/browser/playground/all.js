// One process, so that the server and each browser start once.

import { runInBrowsers } from "./harness.js";
import "./house.test.js";
import "./page.test.js";
import "./play.test.js";
import "./replay.test.js";
import "./sound.test.js";

runInBrowsers();
