// Presses a long list's "Show more" as it comes near the screen, so that the list scrolls on without a tap.
export default function more(button, bridge) {
  const watcher = new IntersectionObserver(
    (changes) => {
      if (!button.isConnected || button.dataset.widget !== "more") watcher.disconnect();
      else if (changes.at(-1).isIntersecting) bridge.report(button.dataset.action, JSON.parse(button.dataset.args));
    },
    { rootMargin: "300px" },
  );
  watcher.observe(button);
}
