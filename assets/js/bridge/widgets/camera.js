// Looks for QR codes for as long as the element is on screen, and passes each new one to the action in `data-saw`.
const PAUSE_MS = 60;
const LONGEST_SIDE = 960;

function codeIn(video, context, jsQR) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (!width) return null;
  Object.assign(context.canvas, { width, height });
  context.drawImage(video, 0, 0, width, height);
  return jsQR(context.getImageData(0, 0, width, height).data, width, height, { inversionAttempts: "dontInvert" })?.data;
}

async function scan(video, bridge) {
  const { saw = "components.sharing.scanning.saw", facing = "environment" } = video.parentElement.dataset;
  const { default: jsQR } = await import("jsqr");
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: facing, width: { ideal: 1280 } } });
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  let last;
  try {
    video.srcObject = stream;
    await video.play();
    while (video.isConnected) {
      const text = codeIn(video, context, jsQR);
      if (text && text !== last) bridge.send(saw, { text: (last = text) });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  } finally {
    stream.getTracks().forEach((track) => track.stop());
  }
}

function causeOf({ name }) {
  if (!navigator.mediaDevices) return "The camera needs an HTTPS address.";
  if (name === "NotAllowedError") return "The camera is blocked. Allow it in the browser’s settings for this site.";
  return "No camera could be started.";
}

export default function camera(element, bridge) {
  const [video, notice] = element.children;
  const { instead = "Use a link, a file or pasted text." } = element.dataset;
  scan(video, bridge).catch((error) => {
    video.hidden = true;
    Object.assign(notice, { hidden: false, textContent: `${causeOf(error)} ${instead}` });
  });
}
