// Takes the user's own PDF from a file field.
import { choose } from "../../book/choosing.js";
import { onFileChosen } from "../../keeping/choosing.js";

export default function pickBook(input, bridge) {
  onFileChosen(input, (file) => choose(file, Number(input.dataset.largest), bridge));
}
