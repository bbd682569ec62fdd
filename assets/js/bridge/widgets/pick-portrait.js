// Gives someone a small square of the chosen picture at once, and then lets the user choose a better one.
import { firstCrop, offerCrop } from "../../keeping/cropping.js";
import { onPictureChosen, storePicture } from "../../keeping/pictures.js";

const PORTRAIT_PX = 256;
const SVG_PX = 1536;

export default function pickPortrait(input, bridge) {
  onPictureChosen(input, bridge, SVG_PX, async (picture) => {
    const { then, id } = input.dataset;
    const keep = (crop) => storePicture(picture, bridge, { side: PORTRAIT_PX, crop }, (portrait) => bridge.send(then, { id, portrait }));
    await keep(firstCrop(picture));
    const cropper = document.getElementById(`cropper-${id}`);
    if (cropper) offerCrop(cropper, picture, keep);
  });
}
