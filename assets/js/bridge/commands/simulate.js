// Runs a simulation for as long as the page shows its progress. Cancelling and leaving both end that.
import { dismiss, muster, rest, whenGone } from "../simulators.js";

const PANEL = "pages.narrator.simulation.panel";
const PART_MS = 50;
const PROGRESS_MS = 200;

/** Has each worker play the next few fights whenever it is free, and resolves to the tallies of those parts. */
async function shareOut(workers, request, series, onProgress) {
  const tallies = [];
  let [given, played] = [0, 0];
  async function work(worker) {
    for (let size = 1; given < series.fights; ) {
      const [first, since] = [given, performance.now()];
      const count = Math.min(size, Math.ceil((series.fights - given) / workers.length));
      given += count;
      tallies.push((await worker.call("play", request, JSON.stringify(series), first, count)).tally);
      onProgress((series.done + (played += count)) / series.whole);
      if (performance.now() - since < PART_MS) size *= 2;
    }
  }
  await Promise.all(workers.map(work));
  return tallies;
}

export default async function simulate({ job, request }, bridge) {
  const shown = () => document.getElementById(`job-${job}`);
  const stopped = () => bridge.report(`${PANEL}.stop`, { job });
  if (!shown()) return stopped();
  const workers = muster();
  const callOff = whenGone(`job-${job}`, () => {
    dismiss(workers);
    stopped();
  });
  let shownAt = 0;

  function showProgress(share) {
    if (performance.now() - shownAt < PROGRESS_MS) return;
    shownAt = performance.now();
    shown()?.querySelector("progress").setAttribute("value", share);
  }

  try {
    for (const played = []; ; ) {
      const { news, series } = await workers[0].call("plan", request, JSON.stringify(played));
      for (const each of news) bridge.report(`${PANEL}.hear`, { job, ...each });
      if (!series) break;
      played.push(await shareOut(workers, request, series, showProgress));
    }
    rest(workers);
  } catch (error) {
    dismiss(workers);
    bridge.report(`${PANEL}.hear`, { job, failure: error.message });
  }
  callOff();
}
