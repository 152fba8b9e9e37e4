/** The requests that say what a pattern is. */

export const analysisRequests = {};
