// Shows the page of the user's own book that `data-place` names.
export { showLeaf as default } from "../../book/leaf.js";
