// Stores the chosen picture, and sends its id to the action that the field names.
import { takePictures } from "../../keeping/pictures.js";

export default function pickPicture(input, bridge) {
  const choose = (picture) => bridge.send(input.dataset.then, { ...JSON.parse(input.dataset.with), picture });
  takePictures(input, bridge, { side: Number(input.dataset.side) }, choose);
}
