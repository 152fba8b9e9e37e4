/** The requests that export pictures. */

export const pictureRequests = {};
