// Runs before a phone's own scripts. Times a tap that asks the host for something, until its result is painted.
{
  const { send } = RTCDataChannel.prototype;
  let tapped;
  addEventListener("click", ({ timeStamp }) => ([tapped, window.answered] = [timeStamp, null]), true);

  const nextText = (channel) =>
    new Promise((resolve) => channel.addEventListener("message", ({ data }) => typeof data !== "string" && resolve()));
  const nextChange = () =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(document.getElementById("app"), { subtree: true, childList: true, characterData: true });
    });

  RTCDataChannel.prototype.send = function (frame) {
    if (typeof frame !== "string" && /"kind": ?"request"/.test(new TextDecoder().decode(frame))) {
      const since = tapped;
      window.answered = nextText(this)
        .then(nextChange)
        .then(() => new Promise((resolve) => probe.afterPaint((now) => resolve(now - since))));
    }
    send.call(this, frame);
  };
}
