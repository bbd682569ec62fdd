// Choosing the square of a picture that becomes a portrait: drag it, use the arrows, or zoom.
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_STEP = 0.05;

/** The largest square of a picture, as [left, top, width, height]. A face is usually near the top of a tall one. */
export function firstCrop({ width, height }) {
  const side = Math.min(width, height);
  return [(width - side) / 2, (height - side) / 5, side, side];
}

/** Shows `picture` in the `.cropper` element, and calls `chosen` with the crop that the user keeps. */
export function offerCrop(cropper, picture, chosen) {
  const [canvas, zoom, button] = ["canvas", "input", "button"].map((name) => cropper.querySelector(name));
  let [left, top, side] = firstCrop(picture);
  const widest = side;

  /** Slides the picture by parts of the frame. It always fills the frame. */
  function slide(across, down) {
    left = Math.min(Math.max(0, left - across * side), picture.width - side);
    top = Math.min(Math.max(0, top - down * side), picture.height - side);
    const context = canvas.getContext("2d");
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(picture, left, top, side, side, 0, 0, canvas.width, canvas.height);
  }

  let held;
  canvas.onpointerdown = (event) => {
    held = event;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (held?.pointerId !== event.pointerId) return;
    slide((event.clientX - held.clientX) / canvas.clientWidth, (event.clientY - held.clientY) / canvas.clientHeight);
    held = event;
  };
  canvas.onpointerup = canvas.onpointercancel = () => (held = null);
  canvas.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    slide(...ARROWS[event.key].map((way) => way * KEY_STEP));
  };
  zoom.oninput = () => {
    const next = widest / zoom.valueAsNumber;
    [left, top, side] = [left + (side - next) / 2, top + (side - next) / 2, next];
    slide(0, 0);
  };
  button.onclick = () => {
    cropper.hidden = true;
    chosen([left, top, side, side]);
  };
  zoom.value = 1;
  cropper.hidden = false;
  slide(0, 0);
  cropper.scrollIntoView({ block: "center" });
}
