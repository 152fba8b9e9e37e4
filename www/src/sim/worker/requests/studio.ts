/** The requests that only the app's worker answers. */

import { analysisRequests } from "./analysis.ts";
import { editingRequests } from "./editing.ts";
import { pictureRequests } from "./picture.ts";

export const studioRequests = { ...editingRequests, ...analysisRequests, ...pictureRequests };
