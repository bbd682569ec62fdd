// Hands the chosen file's bytes to Python, which decides what it is.
import { onFileChosen } from "../../keeping/choosing.js";
import { LARGEST_FILE, lightened } from "../../keeping/large-files.js";

async function read(chosen) {
  const file = await lightened(chosen);
  return { size: file.size, content: await (file.size > LARGEST_FILE ? file.slice(0, 1000) : file).arrayBuffer() };
}

export default function pickFile(input, bridge) {
  onFileChosen(input, (file) => {
    read(file).then(
      ({ size, content }) => bridge.send("components.sharing.importing.read_bytes", { size, name: file.name }, content),
      () => bridge.send("framework.shell.refuse", { reason: "The browser could not open that file." }),
    );
  });
}
