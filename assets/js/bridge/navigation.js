// Marks the links of the navigation: those that Python has put on a phone's bar, and the one that leads here.
const links = [...document.querySelectorAll(".nav a")];
const sheet = document.querySelector(".nav [data-sheet]");

/** `tabs` is addresses with spaces between them. One of them may be a character's. */
export function showTabs(tabs, route) {
  const near = tabs.split(" ");
  const theirs = near.find((address) => address.startsWith("#/characters/"));
  sheet.hidden = !theirs;
  if (theirs) sheet.setAttribute("href", theirs);
  const here = theirs && `${route}/`.startsWith(`${theirs}/`) ? theirs : `#/${route.split("/")[1] || "characters"}`;
  for (const link of links) {
    link.classList.toggle("far", !near.includes(link.getAttribute("href")));
    link.ariaCurrent = link.getAttribute("href") === here ? "page" : null;
  }
}
