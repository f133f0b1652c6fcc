// Input changes the state (state.js), the solver keeps its answer up to date, and the rest draws it.

import { startAttempt } from "./attempt.js";
import { startCamera } from "./camera.js";
import { startCorrections } from "./corrections.js";
import { startDoubts } from "./doubts.js";
import { startDownloads } from "./downloads.js";
import { startKeys } from "./keys.js";
import { startMarks } from "./marks.js";
import { startMemory } from "./memory.js";
import { startMending } from "./mending.js";
import { startNavigation, startScreens } from "./navigation.js";
import { notify, startNotice } from "./notice.js";
import { startOpening } from "./opening.js";
import { startPanel } from "./panel.js";
import { startPointers } from "./pointers.js";
import { startScene } from "./scene.js";
import { startSolver } from "./solver.js";
import { startTools } from "./tools.js";

startNotice();
startScreens();
startCamera();
startScene();
startMarks();
startDoubts();
startPanel();
startTools();
startMending();
startCorrections();
startAttempt();
startPointers();
startKeys();
startDownloads();
startSolver();
startMemory();
startOpening().then(startNavigation, (error) => notify(error.message));
