/** The requests that only the app's worker answers. */

import { analysisRequests } from "./analysis.ts";
import { editingRequests } from "./editing.ts";
import { studyRequests } from "./studies.ts";
import { thumbnailRequests } from "./thumbnails.ts";
import { timelineRequests } from "./timeline.ts";
import { workRequests } from "./works.ts";

export { archivistOf } from "./works.ts";

export const studioRequests = {
  ...editingRequests,
  ...timelineRequests,
  ...analysisRequests,
  ...studyRequests,
  ...thumbnailRequests,
  ...workRequests,
};
