// Runs a simulation's worker for as long as the page shows its progress. Cancelling, leaving and finishing all end that.
import { workerUrl } from "../../boot/files.js";

export default function simulate({ job, request }, bridge) {
  const shown = () => document.getElementById(`job-${job}`);
  const tell = (news) => bridge.report("pages.narrator.simulation.panel.hear", { job, ...news });
  const worker = new Worker(workerUrl("simulation"), { type: "module" });
  const watcher = new MutationObserver(endIfGone);

  function endIfGone() {
    if (shown()) return;
    watcher.disconnect();
    worker.terminate();
    bridge.report("pages.narrator.simulation.panel.stop", { job });
  }

  worker.onmessage = ({ data: { share, news } }) => (news ? tell(news) : shown()?.querySelector("progress").setAttribute("value", share));
  worker.onerror = (error) => tell({ failure: error.message ?? "Its program could not be loaded. Reload the app and try again." });
  worker.postMessage({ request, start: new URLSearchParams(location.search).get("start") });
  watcher.observe(document.getElementById("app"), { childList: true, subtree: true, attributeFilter: ["id"] });
  endIfGone();
}
