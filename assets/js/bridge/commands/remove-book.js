// Removes the user's own PDF from this device.
import { closeBook } from "../../book/pdf.js";
import { removeFile } from "../../book/shelf.js";

export default function removeBook() {
  closeBook();
  return removeFile();
}
