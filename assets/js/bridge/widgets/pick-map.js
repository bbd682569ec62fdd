// Lays the chosen picture under a map.
import { takePictures } from "../../keeping/pictures.js";

export default function pickMap(input, bridge) {
  const { kind, id } = input.dataset;
  takePictures(input, bridge, { side: 1600 }, (picture) => bridge.send("components.map.editing.set_picture", { kind, id, picture }));
}
