/** The `localStorage` key of the table that this device is at. Only if it is there does a start load the rest. */
export const SAVED = "vulcania-live";
