/** The editor's requests: selections, the clipboard and the timeline. */

export const editingRequests = {};
