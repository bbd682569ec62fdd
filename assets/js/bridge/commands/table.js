import { step } from "../../live/table.js";

export default ({ step: name, ...details }, bridge) => step(name, bridge, details);
