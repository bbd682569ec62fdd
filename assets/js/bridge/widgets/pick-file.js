// Hands the chosen file's bytes to Python, which decides what it is.
const LARGEST_FILE = 20_000_000;

export default function pickFile(input, bridge) {
  function read() {
    const [file] = input.files;
    if (!file) return;
    const send = (content) => bridge.send("sharing.importing.read_bytes", { size: file.size, content });
    const reader = new FileReader();
    reader.onload = () => send(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => bridge.send("shell.refuse", { reason: "The browser could not open that file." });
    if (file.size > LARGEST_FILE) send("");
    else reader.readAsDataURL(file);
    input.value = "";
  }
  input.addEventListener("change", read);
  read();
}
