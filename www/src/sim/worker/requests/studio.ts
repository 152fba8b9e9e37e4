/** The requests that only the app's worker answers. */

import { analysisRequests } from "./analysis.ts";
import { editingRequests } from "./editing.ts";
import { studyRequests } from "./studies.ts";

export const studioRequests = { ...editingRequests, ...analysisRequests, ...studyRequests };
