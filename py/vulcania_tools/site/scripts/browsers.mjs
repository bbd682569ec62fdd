// The oldest browsers that the app is promised on.
export const OLDEST = { chrome: "112", firefox: "121", safari: "16.4" };
