// Gives a character the chosen picture, cropped to a small square.
import { takePictures } from "../../keeping/pictures.js";

export default function pickPortrait(input, bridge) {
  const choose = (portrait) => bridge.send("components.portrait.choose", { id: input.dataset.character, portrait });
  takePictures(input, bridge, { side: 256, square: true }, choose);
}
