// Keeps the PDF that was chosen last.
import { keepChosen } from "../../book/choosing.js";

export default (_, bridge) => keepChosen(bridge);
