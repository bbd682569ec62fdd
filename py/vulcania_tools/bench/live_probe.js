// Runs before a phone's own scripts. Times a tap that asks the host for something, until its result is painted.
{
  const { send } = RTCDataChannel.prototype;
  let tapped;
  addEventListener("click", ({ timeStamp }) => ([tapped, window.answered] = [timeStamp, null]), true);

  /** The page may change while the reply is still being handled, so the watch begins before the app hears it. */
  const changeAfterReply = (channel) =>
    new Promise((resolve) => {
      const { onmessage } = channel;
      channel.onmessage = (event) => {
        if (typeof event.data !== "string") {
          channel.onmessage = onmessage;
          const observer = new MutationObserver(() => resolve(observer.disconnect()));
          observer.observe(document.body, { subtree: true, childList: true, characterData: true });
        }
        onmessage(event);
      };
    });

  RTCDataChannel.prototype.send = function (frame) {
    if (typeof frame !== "string" && /"kind": ?"request"/.test(new TextDecoder().decode(frame))) {
      const since = tapped;
      window.answered = changeAfterReply(this).then(() => new Promise((resolve) => probe.afterPaint((now) => resolve(now - since))));
    }
    send.call(this, frame);
  };
}
