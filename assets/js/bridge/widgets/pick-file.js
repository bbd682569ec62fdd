// Hands the chosen file's bytes to Python, which decides what it is.
import { onFileChosen } from "../../keeping/choosing.js";

const LARGEST_FILE = 20_000_000;

export default function pickFile(input, bridge) {
  onFileChosen(input, (file) => {
    (file.size > LARGEST_FILE ? new Blob() : file).arrayBuffer().then(
      (content) => bridge.send("components.sharing.importing.read_bytes", { size: file.size }, content),
      () => bridge.send("framework.shell.refuse", { reason: "The browser could not open that file." }),
    );
  });
}
