/** Calls `take` with each file chosen in a file field, also one chosen before this script had loaded. */
export function onFileChosen(input, take) {
  function read() {
    const [file] = input.files;
    if (!file) return;
    input.value = "";
    take(file);
  }
  input.addEventListener("change", read);
  read();
}
