import { drop } from "../../live/table.js";

export default ({ peer, forget = true }) => drop(peer, forget);
