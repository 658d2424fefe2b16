// Every test in one process, since a browser takes seconds to start.

import "./blind.test.js";
import "./differences.test.js";
import "./keys.test.js";
import "./layout.test.js";
import "./names.test.js";
import "./place.test.js";
import "./player.test.js";
import "./pooling.test.js";
import "./preference.test.js";
import "./results.test.js";
import "./timeline.test.js";
