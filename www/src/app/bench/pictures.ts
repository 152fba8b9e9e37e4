/** The small picture of a part. */

import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import type { App } from "../shell/app.ts";
import { BLANK, thumbnail } from "../shell/thumbnail.ts";
import type { Content } from "../shell/widgets.ts";

export function partPicture(app: App, text: string): Content {
  const { stage } = app;
  const sit = (generation: bigint | null) => stage.request("thumbnails", [{ text, generation }]);
  return guard([text, stage.display.pageTheme], () => {
    // A rule that needs a file is unknown to the session that draws, which then tries the cells alone.
    const drawn = sit(0n)
      .catch(() => sit(null))
      .catch(() => [])
      .then(([picture = BLANK]) => thumbnail(picture, stage.display.pageTheme));
    return until(drawn, thumbnail(BLANK, stage.display.pageTheme));
  });
}
