// Scrolls just far enough to show the element with this id.
export default function reveal({ id }) {
  requestAnimationFrame(() => document.getElementById(id)?.scrollIntoView({ block: "nearest" }));
}
