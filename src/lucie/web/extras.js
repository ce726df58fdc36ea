/** All that the first move does not need. It is fetched once the cards are on the table. */

import { installCoach } from "./coach/index.js";
import { hooks } from "./game/hooks.js";
import { installSounds } from "./game/sounds.js";
import { installLearning } from "./learn/index.js";
import { installRealCards } from "./real-cards/index.js";
import { openKeys } from "./screens/guides.js";
import { openPicker, openResult } from "./screens/index.js";
import { showNewGame } from "./screens/new-game.js";
import { installEnding } from "./shell/ending.js";
import { showMenu } from "./shell/menu.js";

export function installExtras() {
  Object.assign(hooks, { openKeys, openPicker, openResult, showMenu, showNewGame });
  installSounds();
  installEnding();
  installCoach();
  installLearning();
  installRealCards();
}
