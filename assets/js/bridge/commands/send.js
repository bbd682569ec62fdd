import { send } from "../../live/table.js";

export default ({ peer, text }) => send(peer, text);
