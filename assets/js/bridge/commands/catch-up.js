// The host has answered one guest before anything else. Now the other guests and its own page follow.
export default function catchUp(_, bridge) {
  setTimeout(() => bridge.report("live.wire.catch_up"));
}
