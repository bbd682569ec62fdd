// The interpreter that pyscript.toml names. It is already starting by the time PyScript asks for it.
import { startInterpreter } from "./python.js";

export { version } from "./python.js";

let starting;

export const begin = (options) => (starting = startInterpreter(options));

export const loadPyodide = async () => (await starting).pyodide;
