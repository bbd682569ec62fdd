// The user's own PDF and its text, in an IndexedDB database that no backup or restore point reads.
import { clear, get, set, setMany } from "idb-keyval";
import { siteUrl } from "../boot/files.js";
import { database } from "../keeping/vault.js";

const shelf = database("vulcania-book");

export const storedFile = () => get("file", shelf);
export const storedTexts = () => get("texts", shelf);
export const keepTexts = (texts) => set("texts", texts, shelf);

/** While a cache of this name exists, the service worker keeps the PDF reader for offline use too. */
const readerWanted = () => `vulcania-reader ${siteUrl("")}`;

/** One transaction, so a file that does not fit leaves the earlier book as it was. */
export async function keepFile(file) {
  await setMany([["file", new Blob([file], { type: "application/pdf" })], ["texts", null]], shelf);
  await window.caches?.open(readerWanted());
  dispatchEvent(new Event("offline-wanted"));
}

export async function removeFile() {
  await clear(shelf);
  await window.caches?.delete(readerWanted());
}
